# The one-legion Zama as environment 1 played it. Stored games depend on every line, so never edit it.
name: Zama, 202 BC (one legion)
source: An article on a miniatures refight of Zama
notes: One legion faces sixteen elephants and its share of Hannibal's first two lines. The map is a reconstruction from the historical account, not the author's own.
first: north
south:
  name: Rome
  hand: 5
  banners: 7
  units:
    - { hex: C3, type: MI, tags: [hastati] }
    - { hex: C4, type: LI, tags: [velites] }
    - { hex: C5, type: MI, tags: [hastati] }
    - { hex: C6, type: LI, tags: [velites] }
    - { hex: C7, type: MI, tags: [hastati] }
    - { hex: C8, type: LI, tags: [velites] }
    - { hex: C9, type: MI, tags: [hastati] }
    - { hex: C10, type: LI, tags: [velites] }
    - { hex: C11, type: MI, tags: [hastati] }
    - { hex: C12, type: LI, tags: [velites] }
    - { hex: B3, type: MI, tags: [principes] }
    - { hex: B5, type: MI, tags: [principes] }
    - { hex: B7, type: MI, tags: [principes], leader: Unnamed }
    - { hex: B9, type: MI, tags: [principes] }
    - { hex: B11, type: MI, tags: [principes] }
    - { hex: A3, type: HI, blocks: 2, tags: [triarii] }
    - { hex: A5, type: HI, blocks: 2, tags: [triarii] }
    - { hex: A7, type: HI, blocks: 2, tags: [triarii] }
    - { hex: A9, type: HI, blocks: 2, tags: [triarii] }
    - { hex: A11, type: HI, blocks: 2, tags: [triarii] }
north:
  name: Carthage
  hand: 5
  banners: 7
  units:
    - { hex: H2, type: AX, tags: [libyan] }
    - { hex: H3, type: AX, tags: [libyan] }
    - { hex: H4, type: AX, tags: [libyan] }
    - { hex: H5, type: MI, tags: [citizen] }
    - { hex: H6, type: MI, tags: [citizen], leader: Unnamed }
    - { hex: H7, type: MI, tags: [citizen] }
    - { hex: H8, type: MI, tags: [citizen] }
    - { hex: H9, type: AX, tags: [libyan] }
    - { hex: H10, type: AX, tags: [libyan] }
    - { hex: H11, type: AX, tags: [libyan] }
    - { hex: G2, type: EL }
    - { hex: G3, type: EL }
    - { hex: G4, type: WA, blocks: 3, tags: [celt] }
    - { hex: G5, type: EL }
    - { hex: G6, type: WA, tags: [celt] }
    - { hex: G7, type: EL }
    - { hex: G8, type: WA, tags: [celt] }
    - { hex: G9, type: EL }
    - { hex: G10, type: WA, blocks: 3, tags: [celt] }
    - { hex: G11, type: EL }
    - { hex: G12, type: EL }
    - { hex: F1, type: EL }
    - { hex: F2, type: EL }
    - { hex: F3, type: LB, tags: [moor] }
    - { hex: F4, type: EL }
    - { hex: F5, type: EL }
    - { hex: F6, type: LI, tags: [ligurian] }
    - { hex: F7, type: EL }
    - { hex: F8, type: EL }
    - { hex: F9, type: EL }
    - { hex: F10, type: LS, blocks: 3, tags: [balearic] }
    - { hex: F11, type: EL }
    - { hex: F12, type: EL }
rules:
  - rule: tempers
    id: elephant-module
    ref: [ZLG-1, ZAM-1, ZAM-2, ZAM-3, ZAM-4, ZAM-5, ZAM-6, ZAM-7, ZAM-8, ZAM-9, ZAM-10, ZAM-11, ZAM-12]
  - { rule: dice-by-strength, id: elephant-module, ref: [ZLG-1, ZAM-13], perBlock: 1 }
  - { rule: spike, id: mahout-spike, optional: true, ref: [ZAM-14] }
  - rule: lanes
    id: lanes
    optional: true
    ref: [ZAM-15]
    units: { side: south }
    hexes: [C4, B4, A4, C6, B6, A6, C8, B8, A8, C10, B10, A10, C12, B12, A12]
  - { rule: compulsory-charge, ref: [ZLG-2], units: { type: EL } }
  - { rule: free-attacks, ref: [ZLG-3], units: { side: south }, against: { type: EL } }
  - { rule: pilum, ref: [ZLG-4], units: { tag: [hastati, principes] } }
  - { rule: banner-value, id: worthless-elephants, ref: [ZLG-5], pieces: { type: EL }, banners: 0 }
  # ZLG-6 needs no entry: a unit's starting blocks are always its full strength.
  - { rule: turn-limit, id: eight-turns, optional: true, ref: [ZLG-7], turns: 8 }
