name: Akragas, 406 BC
source: Base-game scenario 001, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: A relief army strong in heavy infantry meets lighter mercenaries on open ground.
first: south
south:
  name: Syracuse
  hand: 6
  banners: 5
  units:
    - { hex: C4, type: LB }
    - { hex: C7, type: LB }
    - { hex: C11, type: LI }
    - { hex: B2, type: LC }
    - { hex: B3, type: AX }
    - { hex: B4, type: HI }
    - { hex: B6, type: HI }
    - { hex: B7, type: HI }
    - { hex: B8, type: HI, leader: Daphnaeus }
    - { hex: B9, type: AX }
    - { hex: B10, type: AX }
    - { hex: B11, type: MC, leader: Dionysius }
north:
  name: Carthage
  hand: 5
  banners: 5
  units:
    - { hex: H2, type: MI }
    - { hex: H3, type: AX }
    - { hex: H4, type: HI, leader: Mago }
    - { hex: H5, type: MI }
    - { hex: H7, type: AX }
    - { hex: H8, type: AX, leader: Himilco }
    - { hex: H9, type: AX }
    - { hex: H11, type: LC }
    - { hex: G3, type: HCH }
    - { hex: G5, type: LB }
    - { hex: G9, type: LI }
    - { hex: G11, type: HCH }
