format: 1
name: Zela, 47 BC
source: The fan scenario sheet "Veni, Vidi, Vici", https://www.commandsandcolors.net/ancients/scenario-list/caesars-civil-war-49-45-bc/x41-zela-47-bc.html
notes: Pharnaces charges uphill at Caesar's legions. The map is a reconstruction from the historical account, not the author's own.
first: north
terrain:
  hill: [I5, I9, H5, H6, H7, H8, I6, I7, I8, C4, C5, C6, C7, C8, C9, C10, B3, B5, B7, B9, B10, A4, A5, A6, A7, A8, A9, A10, B4, B6, B8]
south:
  name: Rome
  hand: 5
  banners: 12
  units:
    - {hex: C4, type: MI, blocks: 5, tags: [legionary]}
    - {hex: C5, type: MI, blocks: 5, tags: [legionary]}
    - {hex: C7, type: MI, tags: [legionary, deiotarus]}
    - {hex: C9, type: MI, blocks: 5, tags: [legionary], leader: Caesar}
    - {hex: C10, type: HI, blocks: 6, tags: [legionary, sixth-legion]}
    - {hex: B2, type: MC, tags: [mercenary]}
    - {hex: B4, type: LI}
    - {hex: B6, type: MI, tags: [legionary, deiotarus]}
    - {hex: B8, type: MI, blocks: 5, tags: [legionary]}
    - {hex: B11, type: MC, tags: [mercenary]}
north:
  name: Pontus
  hand: 4
  banners: 6
  units:
    - {hex: I7, type: AX, tags: [levy]}
    - {hex: G3, type: HC, tags: [cataphract]}
    - {hex: G5, type: AX, tags: [levy]}
    - {hex: G9, type: AX, tags: [levy]}
    - {hex: G11, type: HC, tags: [cataphract], leader: Unnamed}
    - {hex: F1, type: LC}
    - {hex: F3, type: LB}
    - {hex: F4, type: AX, tags: [levy]}
    - {hex: F5, type: MI}
    - {hex: F6, type: HI, leader: Pharnaces}
    - {hex: F7, type: HI}
    - {hex: F8, type: MI}
    - {hex: F9, type: AX, tags: [levy]}
    - {hex: F10, type: LB}
    - {hex: F12, type: LC}
    - {hex: E4, type: HCH}
    - {hex: E7, type: HCH}
    - {hex: E10, type: HCH}
rules:
  - {rule: opening-ban, ref: [ZEL-1], side: south, cards: [line-command, first-strike, rally, double-time, counter-attack, order-heavy-troops]}
  - {rule: opening-turns, ref: [ZEL-2], turns: 2}
  - {rule: banner-value, id: first-chariot, ref: [ZEL-3], pieces: {side: north, type: HCH}, banners: 0, onlyFirst: 1}
  - {rule: banner-value, id: caesars-value, ref: [ZEL-4], pieces: {leader: Caesar}, banners: 2}
  - {rule: parry, ref: [ZEL-5, ZEL-14], leaders: {side: north}}
  - {rule: helmet-cap, ref: [ZEL-6]}
  - {rule: leader-helmets, ref: [ZEL-7], leaders: {leader: Caesar}, reach: adjacent}
  - {rule: movement, id: caesars-pace, ref: [ZEL-8], pieces: {leader: Caesar}, hexes: 4}
  - {rule: rally-limit, ref: [ZEL-9], blocks: 6}
  - {rule: wild-rally, ref: [ZEL-10], faces: sword}
  - {rule: deck, id: marian-deck, ref: [ZEL-11], cards: {order-light-troops: 0, move-fire-move: 0, i-am-spartacus: 0, mounted-charge: 1}}
  - {rule: pilum, ref: [ZEL-12, ZEL-13], units: {tag: legionary}}
  - {rule: pilum-volley, ref: [ZEL-15], units: {tag: legionary}}
  - {rule: bonus-attack, id: sixth-presses-on, ref: [ZEL-16], units: {tag: sixth-legion}, minBlocks: 3}
  - {rule: extra-dice, id: sixth-extra-die, ref: [ZEL-17], units: {tag: sixth-legion}, minBlocks: 3}
  - {rule: reroll, id: deiotarus, ref: [ZEL-18], units: {tag: deiotarus}}
  - {rule: retreat-distance, id: mercenaries-retreat, ref: [ZEL-19], units: {side: south, type: MC}, hexes: 2}
  - {rule: extra-dice, id: mercenaries-extra-die, ref: [ZEL-20], units: {side: south, type: MC}, minBlocks: 3}
  - {rule: swords-miss, ref: [ZEL-21], units: {side: north}}
  - {rule: no-fire, ref: [ZEL-22], units: {side: north, type: AX}}
  - {rule: retreat-distance, id: levies-run, ref: [ZEL-23], units: {side: north, type: AX}, hexes: 2}
  - {rule: retreat-distance, id: chariots-retreat, ref: [ZEL-24], units: {side: north, type: HCH}, hexes: 1}
  - {rule: ignore-swords, id: cataphracts, ref: [ZEL-25], units: {side: north, type: HC}}
  - {rule: must-attack, ref: [ZEL-26], side: north, throughTurn: 3}
  - {rule: no-evasion, ref: [ZEL-27], units: {side: north}, throughTurn: 2}
  - {rule: objective-hexes, id: pontic-camps, ref: [ZEL-28], units: {side: south}, hexes: [I6, I7, I8]}
  - {rule: objective-hexes, id: rampart-works, ref: [ZEL-29], units: {side: north}, hexes: [B4, B6, B8]}
  - {rule: uphill-fire, ref: [ZEL-30]}
