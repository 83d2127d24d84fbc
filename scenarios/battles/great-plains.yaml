name: The Great Plains, 203 BC
source: The fan scenario sheet "The Great Plains"
notes: Only the Celtiberians will stand, and Rome must break them to win. The map is a reconstruction from the historical account, not the author's own.
first: south
south:
  name: Rome
  hand: 6
  banners: 8
  units:
    - { hex: D5, type: LI }
    - { hex: D8, type: LI }
    - { hex: C1, type: LC, tags: [numidian] }
    - { hex: C2, type: LC, tags: [numidian], leader: { name: Masinissa, tags: [numidian] } }
    - { hex: C4, type: AX, tags: [numidian] }
    - { hex: C5, type: MI }
    - { hex: C6, type: MI }
    - { hex: C7, type: MI, leader: Scipio }
    - { hex: C8, type: MI }
    - { hex: C9, type: MI }
    - { hex: C11, type: MC, leader: Laelius }
    - { hex: C12, type: MC }
    - { hex: B2, type: LC, tags: [numidian] }
    - { hex: B6, type: HI }
    - { hex: B7, type: HI }
north:
  name: Carthage
  hand: 4
  banners: 9
  units:
    - { hex: H2, type: MC }
    - { hex: H3, type: AX, tags: [raw] }
    - { hex: H4, type: MI, leader: Hasdrubal Gisgo }
    - { hex: H5, type: AX, tags: [raw] }
    - { hex: H6, type: HI, tags: [celtiberian] }
    - { hex: H7, type: HI, tags: [celtiberian] }
    - { hex: H8, type: AX, tags: [raw, numidian] }
    - { hex: H9, type: AX, tags: [raw, numidian], leader: { name: Syphax, tags: [numidian] } }
    - { hex: H10, type: AX, tags: [raw, numidian] }
    - { hex: H11, type: LC, tags: [numidian] }
    - { hex: G2, type: MC }
    - { hex: G5, type: LI }
    - { hex: G9, type: LI, tags: [numidian] }
    - { hex: G12, type: LC, tags: [numidian] }
rules:
  - { rule: required-kill, id: break-the-celtiberians, ref: [GP-1], pieces: { tag: celtiberian } }
  - { rule: banner-value, id: commanders-value, ref: [GP-2], pieces: { leader: [Scipio, Masinissa] }, banners: 2 }
  - { rule: no-fire, ref: [GP-3], units: { side: north, type: AX } }
  - { rule: normal-dice, id: raw-auxilia, ref: [GP-4], units: { side: north, type: AX }, dice: 2, rolls: battle-back }
  - { rule: ignore-flags, id: celtiberians-stand, ref: [GP-5], units: { tag: celtiberian }, compulsory: true }
  - { rule: parry, ref: [GP-6] }
  - { rule: helmet-cap, ref: [GP-7] }
  - { rule: separate-force, id: army-integrity, optional: true, ref: [GP-8], pieces: { tag: numidian } }
  - { rule: outflanked, id: outflanked, optional: true, ref: [GP-9] }
