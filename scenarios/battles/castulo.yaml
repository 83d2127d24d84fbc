name: Castulo, 211 BC
source: Base-game scenario 010, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: Several forces close in on the elder Scipio, whose death loses the battle. His men may try to break out.
first: south
terrain:
  forest: [H4, G4, G5, E3, E12, D2, C13, B1]
south:
  name: Rome
  hand: 5
  banners: 8
  units:
    - { hex: D4, type: LI }
    - { hex: D5, type: MC }
    - { hex: D6, type: AX }
    - { hex: D7, type: MI }
    - { hex: D9, type: LI }
    - { hex: D10, type: MI }
    - { hex: D11, type: LI }
    - { hex: C5, type: AX }
    - { hex: C8, type: MI, leader: Scipio }
    - { hex: C10, type: MI }
    - { hex: B4, type: WA }
    - { hex: B6, type: HI }
    - { hex: B7, type: HI }
    - { hex: A4, type: AX }
    - { hex: A5, type: MC }
    - { hex: A8, type: MC }
north:
  name: Carthage
  hand: 5
  banners: 8
  units:
    - { hex: I4, type: MC }
    - { hex: I5, type: HI, leader: Hasdrubal }
    - { hex: I6, type: AX }
    - { hex: I11, type: LC }
    - { hex: I12, type: LC }
    - { hex: I13, type: LC }
    - { hex: H3, type: MI }
    - { hex: H5, type: LS }
    - { hex: H11, type: LC, leader: Masinissa }
    - { hex: G8, type: WA }
    - { hex: F1, type: MC }
    - { hex: F2, type: LI }
    - { hex: F7, type: AX }
    - { hex: F9, type: AX }
    - { hex: F10, type: WA }
    - { hex: E1, type: MI }
    - { hex: E2, type: HI, leader: Mago }
    - { hex: D1, type: AX }
rules:
  - { rule: banner-value, id: scipios-death, ref: [CAS-1], pieces: { leader: Scipio }, banners: 8 }
  - rule: exit-hexes
    id: break-out
    ref: [CAS-2, CAS-3]
    units: { side: south }
    hexes: [I5, I6, I7, I8, I9, I10, I11, I12, I13]
