name: Grumentum, 207 BC
source: The fan scenario sheet "Grumentum"
notes: Hannibal files out of camp while a Roman force waits in the hills. The map is a reconstruction from the historical account, not the author's own.
first: south
terrain:
  river: [I1, H1, G1, F1, E1, D1, C1, B1, A1]
  hill: [H11, H12, G12, G13, F11, F12, E12, E13]
  camp: [I7, A7]
south:
  name: Rome
  hand: 5
  banners: 8
  units:
    - { hex: G12, type: MI, tags: [asellus-force], leader: { name: Asellus, tags: [asellus-force] } }
    - { hex: G13, type: AX, tags: [asellus-force] }
    - { hex: F12, type: AX, tags: [asellus-force] }
    - { hex: D4, type: MC }
    - { hex: D6, type: LI }
    - { hex: D9, type: MI }
    - { hex: D10, type: MC }
    - { hex: C4, type: AX }
    - { hex: C5, type: MI }
    - { hex: C6, type: MI }
    - { hex: C7, type: LI }
    - { hex: C8, type: MI, leader: Nero }
    - { hex: B6, type: HI }
    - { hex: B7, type: HI }
north:
  name: Carthage
  hand: 5
  banners: 8
  units:
    - { hex: I7, type: HI, tags: [veteran] }
    - { hex: I9, type: EL }
    - { hex: H3, type: MC, leader: Unnamed }
    - { hex: H5, type: MI, tags: [levy] }
    - { hex: H6, type: HI, tags: [veteran], leader: Hannibal }
    - { hex: H9, type: WA }
    - { hex: H10, type: LC, tags: [numidian] }
    - { hex: G3, type: LC, tags: [numidian] }
    - { hex: G5, type: AX }
    - { hex: G7, type: MI, tags: [levy] }
    - { hex: G9, type: MI, tags: [levy] }
    - { hex: G10, type: AX }
    - { hex: F5, type: LS, tags: [balearic] }
    - { hex: F8, type: LS, tags: [balearic] }
rules:
  - { rule: parry, ref: [GRU-1] }
  - { rule: parry, id: double-parry, ref: [GRU-2], leaders: { leader: Hannibal }, keepsFlag: true }
  - { rule: helmet-cap, ref: [GRU-3] }
  - { rule: leader-helmets, ref: [GRU-4], leaders: { leader: Hannibal }, reach: adjacent }
  - { rule: outflanked, id: outflanked, ref: [GRU-5] }
  - rule: swords-hit
    id: slingers-fire
    ref: [GRU-6]
    units: { side: north, type: LS }
    rolls: fire
    against: { type: light-foot }
  - { rule: swords-hit, id: slingers-reply, ref: [GRU-7], units: { side: north, type: LS }, rolls: battle-back }
  - { rule: evade-through-friends, ref: [GRU-8], units: { side: north, type: LS } }
  - { rule: retreat-distance, id: numidians-retreat, ref: [GRU-9], units: { side: north, type: LC }, hexes: 2 }
  - { rule: swords-hit, id: numidians-reply, ref: [GRU-10], units: { side: north, type: LC }, rolls: battle-back }
  - { rule: ignore-swords, id: old-veterans, ref: [GRU-11], units: { tag: veteran } }
  - { rule: normal-dice, id: levies, ref: [GRU-12], units: { tag: levy }, dice: 3, rolls: battle-back }
  - rule: closed-hexes
    id: closed-hills
    ref: [GRU-13, GRU-14]
    units: { side: north }
    hexes: [H11, H12, G12, G13, F11, F12, E12, E13]
    until: { side: south, turn: 4 }
    untilRelease: asellus
  - rule: held-back
    id: asellus
    ref: [GRU-15, GRU-16, GRU-17]
    pieces: { tag: asellus-force }
    fromTurn: 2
    cards:
      - order-three-units-right
      - order-four-units-right
      - leadership-any-section
      - inspired-left-leadership
      - inspired-center-leadership
      - inspired-right-leadership
