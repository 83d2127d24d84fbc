name: Trebbia, 218 BC
source: Base-game scenario 005, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: The Romans form up with a river behind their left, while Mago hides a force in their rear.
first: south
terrain:
  ford: [B1, B2, B3, B4, B5, B6, A7]
south:
  name: Rome
  hand: 5
  banners: 7
  units:
    - { hex: D2, type: LI }
    - { hex: D6, type: LI }
    - { hex: D11, type: LI }
    - { hex: C2, type: MC }
    - { hex: C3, type: WA }
    - { hex: C4, type: AX }
    - { hex: C5, type: AX }
    - { hex: C6, type: MI }
    - { hex: C7, type: MI, leader: Sempronius }
    - { hex: C8, type: MI }
    - { hex: C9, type: AX }
    - { hex: C10, type: AX }
    - { hex: C11, type: WA }
    - { hex: C12, type: MC }
    - { hex: B7, type: HI }
north:
  name: Carthage
  hand: 5
  banners: 7
  units:
    - { hex: I2, type: LC, leader: Hanno }
    - { hex: I3, type: LC }
    - { hex: I4, type: EL }
    - { hex: I10, type: EL }
    - { hex: I11, type: MC }
    - { hex: I12, type: MC }
    - { hex: H4, type: HI }
    - { hex: H5, type: AX }
    - { hex: H6, type: MI }
    - { hex: H7, type: MI }
    - { hex: H8, type: AX }
    - { hex: H9, type: HI, leader: Hannibal }
    - { hex: G5, type: LS }
    - { hex: G7, type: LS }
    - { hex: G9, type: LS }
    - { hex: "off", type: MC }
    - { hex: "off", type: WA }
    - { hex: "off", type: WA }
  leaders:
    - { hex: "off", name: Mago }
rules:
  - rule: ambush
    ref: [TRE-1, TRE-2, TRE-3, TRE-4]
    hexes: [A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11, A12, A13]
    cards: leadership
    fromTurn: 2
