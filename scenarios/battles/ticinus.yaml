name: Ticinus River, 218 BC
source: Base-game scenario 004, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: An all-mounted army meets Roman horse behind a screen of light infantry.
first: north
terrain:
  river: [G13, F12, E13, D12, C13, B12, A12] # TIC-1
south:
  name: Rome
  hand: 4
  banners: 6
  units:
    - { hex: B4, type: LI }
    - { hex: B5, type: LI }
    - { hex: B6, type: LI }
    - { hex: B7, type: LI }
    - { hex: B8, type: LI }
    - { hex: B9, type: LI }
    - { hex: A3, type: MC }
    - { hex: A4, type: MC }
    - { hex: A6, type: MC }
    - { hex: A8, type: MC, leader: Scipio }
    - { hex: A10, type: MC }
    - { hex: A11, type: MC }
north:
  name: Carthage
  hand: 5
  banners: 6
  units:
    - { hex: I2, type: LC }
    - { hex: I3, type: LC, leader: Maharbal }
    - { hex: I10, type: LC }
    - { hex: I12, type: LC, leader: Mago }
    - { hex: H1, type: LC }
    - { hex: H3, type: LC }
    - { hex: H5, type: HC }
    - { hex: H6, type: HC, leader: Hasdrubal }
    - { hex: H7, type: HC }
    - { hex: H8, type: HC }
    - { hex: H10, type: LC }
    - { hex: H11, type: LC }
