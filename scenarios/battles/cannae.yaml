name: Cannae, 216 BC
source: The fan scenario sheet "Pride of Carthage"
notes: A deep Roman mass pushes forward into a double envelopment. The map is a reconstruction from the historical account, not the author's own.
first: north
south:
  name: Rome
  hand: 4
  banners: 10 # CAN-2
  cards: [line-command, line-command] # CAN-1
  units:
    - { hex: B8, type: MI, tags: [raw] }
    - { hex: B7, type: HI }
    - { hex: B6, type: HI }
    - { hex: B5, type: MI, tags: [raw] }
    - { hex: B2, type: MC }
    - { hex: C12, type: MC, leader: Paullus }
    - { hex: C10, type: AX }
    - { hex: C9, type: MI, tags: [raw] }
    - { hex: C8, type: MI, tags: [raw] }
    - { hex: C7, type: MI, tags: [raw], leader: Servilius }
    - { hex: C6, type: MI, tags: [raw] }
    - { hex: C5, type: MI, tags: [raw] }
    - { hex: C4, type: AX }
    - { hex: C2, type: MC, leader: Varro }
    - { hex: D8, type: LI }
    - { hex: D5, type: LI }
north:
  name: Carthage
  hand: 7
  banners: 12 # CAN-2
  units:
    - { hex: F9, type: LS, tags: [balearic] }
    - { hex: F7, type: WA, tags: [celt] }
    - { hex: F6, type: AX, tags: [spanish] }
    - { hex: F4, type: LS, tags: [balearic] }
    - { hex: G12, type: HC, leader: Hasdrubal }
    - { hex: G11, type: HC }
    - { hex: G8, type: AX, tags: [spanish], leader: Hannibal }
    - { hex: G6, type: WA, tags: [celt], leader: Mago }
    - { hex: G3, type: LC, tags: [numidian] }
    - { hex: G2, type: LC, tags: [numidian], leader: Hanno }
    - { hex: H10, type: HI, tags: [african] }
    - { hex: H9, type: HI, tags: [african] }
    - { hex: H4, type: HI, tags: [african] }
    - { hex: H3, type: HI, tags: [african] }
    - { hex: H1, type: LC, tags: [numidian] }
rules:
  - { rule: banner-value, id: hannibals-value, ref: [CAN-3], pieces: { leader: Hannibal }, banners: 3 }
  - { rule: outlives-unit, ref: [CAN-4], leaders: { leader: Hannibal } }
  - { rule: objective-hexes, id: breakthrough, ref: [CAN-5], units: { side: south }, hexes: [I6, I7, I8] }
  - { rule: forward-only, ref: [CAN-6], units: { side: south }, cards: line-command }
  - { rule: required-card, id: battle-plan, ref: [CAN-7], side: south, cards: line-command, turn: 1 }
  - { rule: outflanked, id: outflanked, ref: [CAN-8] }
  - { rule: parry, ref: [CAN-9] }
  - { rule: parry, id: double-parry, ref: [CAN-10], leaders: { leader: Hannibal }, keepsFlag: true }
  - { rule: helmet-cap, ref: [CAN-11] }
  - { rule: leader-helmets, ref: [CAN-12], leaders: { leader: Hannibal }, reach: attached }
  - { rule: normal-dice, id: raw-legions, ref: [CAN-13], units: { side: south, type: MI }, dice: 3, rolls: battle-back }
  - { rule: may-evade, id: nimble-auxilia, ref: [CAN-14], units: { side: north, type: AX }, from: { type: [MI, HI] } }
  - rule: swords-hit
    id: slingers-fire
    ref: [CAN-15]
    units: { side: north, type: LS }
    rolls: fire
    against: { type: light }
  - { rule: swords-hit, id: slingers-reply, ref: [CAN-15], units: { side: north, type: LS }, rolls: battle-back }
  - { rule: swords-hit, id: numidians-reply, ref: [CAN-16], units: { side: north, type: LC }, rolls: battle-back }
  - { rule: movement, id: heavy-horse-pace, ref: [CAN-17], pieces: { side: north, type: HC }, hexes: 3, attackAfter: 3 }
  - rule: may-evade
    id: heavy-horse-evasion
    ref: [CAN-17]
    units: { side: north, type: HC }
    from: { type: [foot, heavy-mounted] }
  - rule: special-order
    id: african-advance
    ref: [CAN-18]
    units: { side: north, type: HI }
    minBlocks: 3
    fromTurn: 4
    notAfter: cavalry-sweep
  - { rule: short-retreat, ref: [CAN-19], units: { side: north, type: cavalry } }
  - { rule: free-retreat, ref: [CAN-20], units: { side: north, type: cavalry } }
  - { rule: free-evasion, ref: [CAN-21], pieces: { side: north, type: cavalry } }
  - { rule: free-evasion, id: leaders-evasion, ref: [CAN-22], pieces: { side: north, type: leader } }
  - {
      rule: sweep,
      id: cavalry-sweep,
      ref: [CAN-23],
      units: { side: north, type: cavalry },
      uses: 2,
      fromTurn: 3,
      rest: 1,
    }
  - rule: ruse
    id: punic-trick
    optional: true
    ref: [CAN-24]
    targets: { side: south, type: foot }
    section: left
    fromTurn: 3
    notAfter: cavalry-sweep
