name: Baecula, 208 BC
source: Base-game scenario 011, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: Light troops hold a ridge before three camps while the legions turn both ends.
first: south
terrain:
  camp: [H5, H7, H9]
  hill: [F9, E5, E9, E10, D3, D4, D5, D6, D7, D8]
south:
  name: Rome
  hand: 6
  banners: 6
  units:
    - { hex: D1, type: MI }
    - { hex: D2, type: MI }
    - { hex: D11, type: MI }
    - { hex: D12, type: MI }
    - { hex: C1, type: MI }
    - { hex: C2, type: MI, leader: Laelius }
    - { hex: C12, type: MI, leader: Scipio }
    - { hex: C13, type: MI }
    - { hex: B4, type: LI }
    - { hex: B5, type: LI }
    - { hex: B6, type: LI }
    - { hex: B7, type: LI }
    - { hex: B8, type: LI }
    - { hex: B9, type: LI }
    - { hex: A5, type: AX }
    - { hex: A7, type: AX, leader: Cassius }
    - { hex: A9, type: AX }
north:
  name: Carthage
  hand: 4
  banners: 6
  units:
    - { hex: H3, type: LC }
    - { hex: H5, type: HI }
    - { hex: H7, type: HI }
    - { hex: H9, type: HI, leader: Hasdrubal }
    - { hex: H11, type: LC }
    - { hex: G5, type: AX }
    - { hex: G7, type: AX }
    - { hex: G9, type: AX }
    - { hex: E9, type: LI }
    - { hex: D4, type: LS }
    - { hex: D5, type: LS }
    - { hex: D6, type: LI }
    - { hex: D7, type: LI }
    - { hex: D8, type: LI }
rules:
  - { rule: objective-hexes, id: camps, ref: [BAE-1], units: { side: south }, hexes: [H5, H7, H9], when: stop }
