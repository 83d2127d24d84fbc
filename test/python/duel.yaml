name: A duel that random play soon ends
first: south
south: { name: Rome, hand: 4, banners: 1, units: [{ hex: E6, type: HI, blocks: 1 }, { hex: E7, type: HI, blocks: 1 }] }
north:
  { name: Carthage, hand: 4, banners: 1, units: [{ hex: F6, type: HI, blocks: 1 }, { hex: F7, type: HI, blocks: 1 }] }
