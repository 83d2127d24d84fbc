/** What the tactician thinks things are worth. The unit is roughly one banner. */
export const WEIGHTS = {
  // Pieces. A unit's stake is its banners, plus so much for each die that it rolls.
  stakePerDie: 0.08,
  leaderStake: 0.4,
  mustFall: 0.5,
  /** Shares of a unit's stake. */
  lastBlock: 0.5,
  secondBlock: 0.2,
  otherBlock: 0.14,
  /** On top of the banner that ends the game; earlier ones get a shrinking part of it. */
  victory: 1.2,

  // Attacks.
  /** Against all else that a move brings. */
  attack: 1,
  /** For each other unit that attacks the same target. */
  gangingUp: 0.015,
  battleBack: 0.9,
  drivingOff: 0.04,
  forcingEvasion: 0.02,
  pressingOn: 0.06,
  /** How much of a target's threat goes when it dies or retreats. */
  relief: 0.7,

  // Threats, as shares of what the attack would cost.
  threatInContact: 0.6,
  threatInReach: 0.45,
  threatBeyondReach: 0.08,
  threatOfFire: 0.3,
  /** To a unit that will move again this turn. */
  threatInPassing: 0.3,
  /** From all enemies but the worst. */
  furtherThreats: 0.5,
  /** What an enemy expects from attacking each other unit that it touches. */
  distraction: 0.08,
  /** How far a battle back puts an enemy off. */
  deterrence: 0.6,
  /** In the enemy's turn: from a unit that is about to attack, and from one that must wait out ours. */
  threatNow: 0.9,
  threatLater: 0.6,

  // Ground and formation.
  approach: 0.012,
  approachPerDie: 0.006,
  /** For each die, divided by the unit's move. */
  approachIfSlow: 0.007,
  /** How much less a unit on its last block wants to close. */
  shyness: 0.8,
  forward: 0.006,
  firstFriend: 0.02,
  secondFriend: 0.025,
  /** A friend who is ordered and can follow counts as this much of one. */
  follower: 0.6,
  nearLeader: 0.015,
  leaderAmongFriends: 0.01,
  /** For each die in reach of the enemy; more with a card for its section in hand, or a last block in reach. */
  ready: 0.005,
  readyWithCard: 0.007,
  readyForKill: 0.012,
  /** For contact, with Clash of Shields in hand. */
  readyToClash: 0.04,
  marsh: 0.04,
  objective: 0.9,
  objectivePull: 0.05,
  guard: 0.4,

  // Leaders.
  leadingPerDie: 0.03,
  leaderOnWeakUnit: 0.12,
  leaderAlone: 0.1,
  leaderExposed: 0.5,

  // What a card is worth in the hand.
  keepPerUnit: 0.03,
  keepLeadership: 0.05,
  keepClash: 0.45,
  keepDoubleTime: 0.2,
  keepLine: 0.05,
  keepCharge: 0.15,
  keepRally: 0.25,
  keepCounter: 0.1,
  keepFirstStrike: 0.2,
  keepSpecial: 0.6,
  keepSweep: 0.3,
  releasePerPiece: 0.15,
  /** Any order is some use, since the board changes before it is carried out. */
  anyOrder: 0.01,
  /** For each unit of a linked group, which keeps its formation. */
  linkedOrder: 0.015,

  // Defence.
  standingFirm: 0.02,
};

/** From this player-turn on, threats count for less and less, so that two careful players still come to blows. */
export const PATIENT_TURNS = 30;
