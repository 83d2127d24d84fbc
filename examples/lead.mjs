// Reward shaping by banners alone: how far the side that looks is ahead, from about -1 to 1.
export default function lead({ state, seat }) {
  const share = (side) => state.banners(side) / state.battle.armies[side].banners;
  return share(seat) - share(1 - seat);
}
