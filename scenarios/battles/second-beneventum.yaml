name: Second Beneventum, 214 BC
source: Base-game scenario 009, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: Slave legions fight for their freedom beside the Calor, and take heart at their third banner.
first: south
terrain:
  river: [I1, H1, G2, F1, E1, D1, C2, B1, A2]
south:
  name: Rome
  hand: 4
  banners: 7
  units:
    - { hex: D2, type: AX }
    - { hex: D3, type: WA }
    - { hex: D5, type: LI }
    - { hex: D7, type: LI }
    - { hex: D9, type: LI }
    - { hex: D11, type: AX }
    - { hex: C5, type: MI }
    - { hex: C6, type: HI, leader: Gracchus }
    - { hex: C7, type: MI }
    - { hex: C9, type: MI }
    - { hex: C10, type: MI }
    - { hex: C12, type: WA }
    - { hex: B3, type: MI }
    - { hex: B9, type: HI, leader: Unnamed }
    - { hex: B12, type: MC }
north:
  name: Carthage
  hand: 4
  banners: 7
  units:
    - { hex: H2, type: HI, leader: Hanno }
    - { hex: H4, type: MI }
    - { hex: H5, type: WA }
    - { hex: H6, type: WA }
    - { hex: H8, type: MI }
    - { hex: H9, type: MI }
    - { hex: H10, type: HI }
    - { hex: H11, type: LC, leader: Mago }
    - { hex: H12, type: LC }
    - { hex: G4, type: LI }
    - { hex: G6, type: LI }
    - { hex: G8, type: LI }
    - { hex: G10, type: LB }
    - { hex: G12, type: EL }
rules:
  - { rule: growing-hand, id: promise-of-freedom, ref: [BEN-1], side: south, cards: 2, atBanners: 3 }
