name: Zama, 202 BC (one legion)
source: An article on a miniatures refight of Zama
notes: One legion faces sixteen elephants and its share of Hannibal's first two lines. The map is a reconstruction from the historical account, not the author's own.
first: north
south:
  name: Rome
  hand: 5
  banners: 14
  units:
    - { hex: E3, type: MI, tags: [hastati] }
    - { hex: E4, type: LI, tags: [velites] }
    - { hex: E5, type: MI, tags: [hastati] }
    - { hex: E6, type: LI, tags: [velites] }
    - { hex: E7, type: MI, tags: [hastati] }
    - { hex: E8, type: LI, tags: [velites] }
    - { hex: E9, type: MI, tags: [hastati] }
    - { hex: E10, type: LI, tags: [velites] }
    - { hex: E11, type: MI, tags: [hastati] }
    - { hex: E12, type: LI, tags: [velites] }
    - { hex: C3, type: MI, tags: [principes] }
    - { hex: C5, type: MI, tags: [principes] }
    - { hex: C7, type: MI, tags: [principes], leader: Unnamed }
    - { hex: C9, type: MI, tags: [principes] }
    - { hex: C11, type: MI, tags: [principes] }
    - { hex: A3, type: HI, blocks: 2, tags: [triarii] }
    - { hex: A5, type: HI, blocks: 2, tags: [triarii] }
    - { hex: A7, type: HI, blocks: 2, tags: [triarii] }
    - { hex: A9, type: HI, blocks: 2, tags: [triarii] }
    - { hex: A11, type: HI, blocks: 2, tags: [triarii] }
north:
  name: Carthage
  hand: 5
  banners: 8
  units:
    - { hex: I1, type: EL, blocks: 8 }
    - { hex: I2, type: EL, blocks: 8 }
    - { hex: I3, type: AX, tags: [libyan] }
    - { hex: I4, type: AX, tags: [libyan] }
    - { hex: I5, type: AX, tags: [libyan] }
    - { hex: I6, type: MI, tags: [citizen] }
    - { hex: I7, type: MI, tags: [citizen], leader: Unnamed }
    - { hex: I8, type: MI, tags: [citizen] }
    - { hex: I9, type: MI, tags: [citizen] }
    - { hex: I10, type: AX, tags: [libyan] }
    - { hex: I11, type: AX, tags: [libyan] }
    - { hex: I12, type: EL, blocks: 8 }
    - { hex: I13, type: EL, blocks: 8 }
    - { hex: H1, type: EL, blocks: 8 }
    - { hex: H2, type: EL, blocks: 8 }
    - { hex: H3, type: EL, blocks: 8 }
    - { hex: H4, type: EL, blocks: 8 }
    - { hex: H5, type: EL, blocks: 8 }
    - { hex: H6, type: EL, blocks: 8 }
    - { hex: H7, type: EL, blocks: 8 }
    - { hex: H8, type: EL, blocks: 8 }
    - { hex: H9, type: EL, blocks: 8 }
    - { hex: H10, type: EL, blocks: 8 }
    - { hex: H11, type: EL, blocks: 8 }
    - { hex: H12, type: EL, blocks: 8 }
    - { hex: G3, type: LB, tags: [moor] }
    - { hex: G4, type: WA, blocks: 3, tags: [celt] }
    - { hex: G6, type: WA, tags: [celt] }
    - { hex: G7, type: LI, tags: [ligurian] }
    - { hex: G8, type: WA, tags: [celt] }
    - { hex: G10, type: WA, blocks: 3, tags: [celt] }
    - { hex: G11, type: LS, blocks: 3, tags: [balearic] }
    - { hex: G13, type: AX, tags: [libyan] }
rules:
  - rule: tempers
    id: elephant-module
    ref: [ZLG-1, ZAM-1, ZAM-2, ZAM-3, ZAM-4, ZAM-5, ZAM-6, ZAM-7, ZAM-8, ZAM-9, ZAM-10, ZAM-11, ZAM-12]
  - { rule: dice-by-strength, id: elephant-module, ref: [ZLG-1, ZAM-13], perBlock: 1, dividedBy: 4 }
  - { rule: spike, id: mahout-spike, optional: true, ref: [ZAM-14] }
  - rule: lanes
    id: lanes
    optional: true
    ref: [ZAM-15]
    units: { side: south }
    hexes:
      [E4, D4, C4, B4, A4, E6, D6, C6, B6, A6, E8, D8, C8, B8, A8, E10, D10, C10, B10, A10, E12, D12, C12, B12, A12]
  - { rule: compulsory-charge, ref: [ZLG-2], units: { type: EL } }
  - { rule: flags-miss, id: no-retreat, ref: [ZLG-3], units: { type: EL } }
  - { rule: pilum, ref: [ZLG-4], units: { tag: [hastati, principes] } }
  - { rule: flight-banners, id: out-of-action, ref: [ZLG-5], pieces: { type: EL } }
  # ZLG-6 needs no entry: a unit's starting blocks are always its full strength.
  - { rule: turn-limit, id: eight-turns, optional: true, ref: [ZLG-7], turns: 8 }
  - { rule: dice-against, id: large-target, ref: [ZLG-8], units: { type: EL }, times: 3 }
  - rule: closed-hexes
    id: approach
    ref: [ZLG-9]
    units: { side: north }
    hexes: [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
    until: { side: south, turn: 1 }
