name: Zama, 202 BC
source: Base-game scenario 015, by Richard Borg (GMT Games), as transcribed at https://github.com/janisstrods
notes: The published battle, with optional rules for elephants that panic, veer and rampage.
first: south
south:
  name: Rome
  hand: 5
  banners: 8
  units:
    - { hex: C3, type: AX }
    - { hex: C4, type: AX }
    - { hex: C5, type: MI }
    - { hex: C6, type: LI }
    - { hex: C7, type: MI, leader: Scipio }
    - { hex: C8, type: LI }
    - { hex: C9, type: MI }
    - { hex: C10, type: LI }
    - { hex: C11, type: LI }
    - { hex: B2, type: MC }
    - { hex: B3, type: MC, leader: Laelius }
    - { hex: B4, type: MI }
    - { hex: B7, type: MI }
    - { hex: B9, type: MI }
    - { hex: B10, type: AX }
    - { hex: B11, type: LC, leader: Masinissa }
    - { hex: B12, type: LC }
    - { hex: A5, type: HI }
    - { hex: A7, type: HI }
    - { hex: A9, type: HI }
    - { hex: A12, type: LC }
north:
  name: Carthage
  hand: 5
  banners: 8
  units:
    - { hex: I4, type: MI }
    - { hex: I6, type: HI, leader: Hannibal }
    - { hex: I8, type: HI, leader: Hasdrubal }
    - { hex: I10, type: MI }
    - { hex: I12, type: LC }
    - { hex: H2, type: MC }
    - { hex: H3, type: WA }
    - { hex: H4, type: WA }
    - { hex: H6, type: AX }
    - { hex: H7, type: AX }
    - { hex: H8, type: AX }
    - { hex: H9, type: AX }
    - { hex: H10, type: AX }
    - { hex: H11, type: LC }
    - { hex: G5, type: LS }
    - { hex: G6, type: EL }
    - { hex: G7, type: EL }
    - { hex: G8, type: EL }
    - { hex: G9, type: LI }
rules:
  - rule: tempers
    id: elephant-module
    optional: true
    ref: [ZAM-1, ZAM-2, ZAM-3, ZAM-4, ZAM-5, ZAM-6, ZAM-7, ZAM-8, ZAM-9, ZAM-10, ZAM-11, ZAM-12]
  - { rule: dice-by-strength, id: elephant-module, optional: true, ref: [ZAM-13], perBlock: 2 }
  - { rule: spike, id: mahout-spike, optional: true, ref: [ZAM-14] }
  - rule: lanes
    id: lanes
    optional: true
    ref: [ZAM-15]
    units: { side: south }
    hexes: [C6, B6, A6, C8, B8, A8]
