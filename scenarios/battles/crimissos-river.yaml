name: Crimissos River, 341 BC
source: Base-game scenario 002, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: Timoleon strikes while half of the Carthaginian army is still behind the river.
first: south
terrain:
  river: [I7, H7, E11, D11, C12]
  ford: [G8, G9, F9, F10, B12] # CRI-1
  hill: [A5, A6, A7, A8, A9]
south:
  name: Syracuse
  hand: 5
  banners: 5
  units:
    - { hex: C4, type: AX }
    - { hex: C5, type: HI, leader: Timoleon }
    - { hex: C6, type: HI }
    - { hex: C7, type: HI }
    - { hex: C8, type: HI, leader: Mamercus }
    - { hex: C9, type: AX }
    - { hex: C10, type: LS }
    - { hex: C11, type: LI }
    - { hex: B2, type: MC }
north:
  name: Carthage
  hand: 5
  banners: 5
  units:
    - { hex: I10, type: MI }
    - { hex: I12, type: WA }
    - { hex: I13, type: MC }
    - { hex: H9, type: MI }
    - { hex: H10, type: LI }
    - { hex: H11, type: WA }
    - { hex: G2, type: HCH }
    - { hex: G4, type: HI, leader: Hasdrubal }
    - { hex: G5, type: LI }
    - { hex: G7, type: AX }
    - { hex: G10, type: LS }
    - { hex: F3, type: HI, tags: [sacred-band] }
    - { hex: F7, type: AX }
rules:
  - { rule: helmets-hit, ref: [CRI-2], units: { tag: sacred-band } }
  - { rule: ignore-flags, ref: [CRI-3], units: { tag: sacred-band } }
