name: Lake Trasimenus, 217 BC
source: Base-game scenario 006, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: A marching column is pinned between the hills and the water, and needs two turns to form up.
first: north
terrain:
  hill: [G7, F6, E2, E5, E6, D1, D3, D4]
  steep-hill: [E10, D9, C10, B9]
  lake: [A3, A4, A5, A6, A7]
south:
  name: Rome
  hand: 2
  banners: 6
  units:
    - { hex: D10, type: AX }
    - { hex: D11, type: LI }
    - { hex: D12, type: AX }
    - { hex: C11, type: MI }
    - { hex: B2, type: LI }
    - { hex: B3, type: MI }
    - { hex: B4, type: AX }
    - { hex: B5, type: MI, leader: Flaminius }
    - { hex: B6, type: AX }
    - { hex: B7, type: LI }
    - { hex: B10, type: MI }
    - { hex: A1, type: AX }
    - { hex: A2, type: AX }
    - { hex: A8, type: HI }
    - { hex: A9, type: MC }
    - { hex: A10, type: HI, leader: Unnamed }
north:
  name: Carthage
  hand: 6
  banners: 6
  units:
    - { hex: G1, type: LC }
    - { hex: G2, type: MC }
    - { hex: G3, type: MC, leader: Unnamed }
    - { hex: G10, type: HI, leader: Hannibal }
    - { hex: G11, type: MI }
    - { hex: G12, type: MI }
    - { hex: G13, type: AX }
    - { hex: F1, type: LC }
    - { hex: F3, type: WA }
    - { hex: F4, type: WA }
    - { hex: F5, type: WA }
    - { hex: F6, type: AX }
    - { hex: F7, type: AX, leader: Unnamed }
    - { hex: F8, type: AX }
    - { hex: F9, type: HI }
    - { hex: E1, type: LC }
    - { hex: E2, type: LC }
    - { hex: E7, type: LS }
    - { hex: E8, type: LS }
rules:
  - { rule: growing-hand, id: forming-up, ref: [TRA-1], side: south, afterTurns: [1, 2] }
