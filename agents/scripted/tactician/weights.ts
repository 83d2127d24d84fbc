/** What the tactician thinks things are worth. The unit is roughly one banner. Most were tuned by self-play. */
export const WEIGHTS = {
  // Pieces. A unit's stake is its banners, plus so much for each die that it rolls.
  stakePerDie: 0.082,
  leaderStake: 0.4,
  mustFall: 0.5,
  /** Shares of a unit's stake. */
  lastBlock: 0.71,
  secondBlock: 0.41,
  otherBlock: 0.14,
  /** On top of the banner that ends the game; earlier ones get a shrinking part of it. */
  victory: 1.3,

  // Attacks.
  /** Against all else that a move brings. */
  attack: 1.3,
  /** For each other unit that attacks the same target. */
  gangingUp: 0.025,
  battleBack: 0.64,
  drivingOff: 0.039,
  forcingEvasion: 0.017,
  pressingOn: 0.044,
  /** How much of a target's threat goes when it dies or retreats. */
  relief: 0.79,

  // Threats, as shares of what the attack would cost.
  threatInContact: 0.68,
  threatInReach: 0.52,
  threatBeyondReach: 0.13,
  threatOfFire: 0.1,
  /** To a unit that will move again this turn. */
  threatInPassing: 0.51,
  /** From all enemies but the worst. */
  furtherThreats: 0.55,
  /** What an enemy expects from attacking each other unit that it touches. */
  distraction: 0.12,
  /** How far a battle back puts an enemy off. */
  deterrence: 1.1,
  /** In the enemy's turn: from a unit that is about to attack, and from one that must wait out ours. */
  threatNow: 0.95,
  threatLater: 0.34,

  // Ground and formation.
  approach: 0.011,
  approachPerDie: 0.011,
  /** For each die, divided by the unit's move. */
  approachIfSlow: 0.0063,
  /** How much less a unit on its last block wants to close. Above 1, it backs away. */
  shyness: 1.7,
  forward: 0.005,
  firstFriend: 0.016,
  secondFriend: 0.011,
  /** A friend who is ordered and can follow counts as this much of one. */
  follower: 0.8,
  nearLeader: 0.0068,
  leaderAmongFriends: 0.005,
  /** For each die in reach of the enemy; more with a card for its section in hand, or a last block in reach. */
  ready: 0.0054,
  readyWithCard: 0.0097,
  readyForKill: 0.012,
  /** For contact, with Clash of Shields in hand. */
  readyToClash: 0.014,
  marsh: 0.04,
  objective: 0.9,
  objectivePull: 0.027,
  guard: 0.35,

  // Leaders.
  leadingPerDie: 0.021,
  leaderOnWeakUnit: 0.11,
  leaderAlone: 0.11,
  leaderExposed: 0.51,

  // What a card is worth in the hand.
  keepPerUnit: 0.025,
  keepLeadership: 0.055,
  keepClash: 0.19,
  keepDoubleTime: 0.14,
  keepLine: 0.041,
  keepCharge: 0.21,
  keepRally: 0.44,
  keepCounter: 0.082,
  keepFirstStrike: 0.37,
  /** Double Time and Mounted Charge, for each hex that the enemy is out of their reach. */
  keepForAssault: 0.12,
  keepSpecial: 0.45,
  keepSweep: 0.2,
  /** A volley, as a multiple of a pilum thrown with one die. */
  volley: 2,
  releasePerPiece: 0.15,
  /** Any order is some use, since the board changes before it is carried out. */
  anyOrder: 0.01,
  /** For each unit of a linked group, which keeps its formation. */
  linkedOrder: 0.04,

  // Defence.
  standingFirm: 0.012,
};

/** From this player-turn on, threats count for less and less, so that two careful players still come to blows. */
export const PATIENT_TURNS = 30;
