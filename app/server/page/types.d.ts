// The API's messages, as docs/server.md gives them, and the types that the page's modules share.

// biome-ignore lint/suspicious/noExplicitAny: its shape is known only from the game, or from a schema
type Json = any;
type Rules = Record<string, Json>;
type Schema = Record<string, Json>;

/** The fields of every view. Each game's page in the docs lists its own. */
interface View extends Record<string, Json> {
  game: string;
  players: number;
  rules: Rules;
  seat: number;
  turn: number;
  deals: number;
  hand: string[];
  hand_sizes: number[];
  legal: string[];
  over: boolean;
  capped: boolean;
  places: number[];
}

/** A typed move. Its name is only ever sent back, and never taken apart. */
interface Move {
  name: string;
  kind: string;
  card?: string;
  rank?: string;
  count?: number;
  colour?: string;
  suit?: string;
  steps?: number;
  meld?: number;
  end?: "low" | "high";
  needs?: string[];
  declines?: boolean;
  chains?: boolean;
}

interface GameEvent extends Record<string, Json> {
  kind: string;
  seat?: number;
  other?: number;
  count?: number;
  cause?: string;
  cards?: string[];
}

interface Step {
  seat: number | null;
  move: string | null;
  events: GameEvent[];
  /** For each event, its place in the game's `events.kinds`. */
  kinds: (number | null)[];
  view: View;
}

interface Prompt {
  kind: "race" | "call";
  seat: number | null;
  move: string | null;
}

interface Update {
  version: number;
  seats: (string | null)[];
  steps: Step[];
  view: View;
  prompt: Prompt | null;
  unnoticed: { seat: number; slip: string }[];
  next: "move" | "reaction" | "bots" | "over";
}

interface Advice {
  bot: string;
  move: string;
  probabilities: Record<string, number>;
}

interface Review {
  unit: "payoff" | "points";
  moves: { view: View; move: string; better: string; gain: number }[];
}

interface BotEntry {
  name: string;
  description: string;
  is_own: boolean;
  players: number | null;
  rules: Rules | null;
}

/** An entry of `GET games`, with the page's layout for it. */
interface Listing {
  name: string;
  title: string;
  players: number[];
  default_players: number;
  default_bot: string;
  options: Record<string, Schema>;
  common_rules: string[];
  bots: BotEntry[];
  reviews?: boolean;
  fields: { name: string; kind: string; by_seat: boolean }[];
  layout: Layout;
}

interface Game extends Listing {
  guide: string;
  moves: Map<string, Move>;
  events: {
    declared: boolean;
    kinds: { says: string; source: string | null; target: string | null }[];
    causes: Record<string, string>;
  };
}

/** What the lobby's form asks for. */
interface Setup {
  game: string;
  opponents: string[];
  rules: Rules;
  watch?: string;
  seed?: number;
}

/** An event with what its kind says of it: its sentence, and the places that its cards or points move between. */
interface Deed extends GameEvent {
  says: string;
  leaves?: string | null;
  enters?: string | null;
}

/** What is shown at one time: a step, or a part of one. */
interface Beat {
  deeds: Deed[];
  view: View;
  endsDeal?: boolean;
}

/** A card in the hand. Two of a kind have different ids. */
interface Held {
  id: string;
  card: string;
}

interface Sorting {
  bySuit: boolean;
  acesLow: boolean;
}

/** What the person has done on the screen. It is plain data, so that it outlasts a reload. */
interface Desk {
  hand: Held[];
  /** Whether the hand is in the person's own order. */
  isArranged?: boolean;
  isSorting?: boolean;
  /** What the person has picked for this move. A layout keeps what it likes here, and the next step clears it. */
  draft: Record<string, Json>;
  /** The same, but for the whole game. */
  switches: Record<string, Json>;
}

/** The clock of a race, a call or an offer. */
interface Clock {
  version: number;
  began: number;
  limit: number;
  /** The answer, once there is one. */
  seconds?: number | null;
}

/** All that the page keeps of a game in play. The back end has the rest. */
interface Session {
  format: number;
  token: string;
  setup: Setup;
  warning?: string;
  /** How many steps have been shown in full, and the view after them. */
  shown: number;
  view?: View;
  desk: Desk;
  clock?: Clock;
}

interface Markup {
  id: string;
  name: string;
  properties: Record<string, Json>;
  children: Markup[];
}

type Child = Markup | string | number | false | null | undefined | Child[];
type Click = (() => unknown) | false | null | undefined;

interface Panel {
  title: string;
  body: Child;
}

/** One of the buttons above the hand. Without a click it is dimmed, and keeps its place. */
interface Action {
  label: string;
  click?: Click;
  /** The move that it makes. */
  move?: Move;
  isPrimary?: boolean;
  isOn?: boolean;
  repeats?: boolean;
}

/** A question with a button for each answer. */
interface Choices {
  title: string;
  options: { label: string; mark?: string; moves: Move[] }[];
}

/** What a card in the hand does now. */
interface Slot {
  click?: Click;
  isPicked?: boolean;
  /** Whether a click only picks it. */
  isUndoable?: boolean;
  /** A word above the card. */
  tag?: string;
}

/** All that a layout draws from. */
interface Scene {
  view: View;
  /** The moves that can be made now: none while others move, or when watching. */
  legal: Move[];
  /** What has happened in this deal, and the last of that. */
  deeds: Deed[];
  latest: Deed[];
  hand: Held[];
  draft: Record<string, Json>;
  switches: Record<string, Json>;
  name(seat: number): string;
  /** The first legal move of this kind that has these fields. */
  can(kind: string, fields?: Partial<Move>): Move | undefined;
  /** The same among all the game's moves. */
  move(kind: string, fields?: Partial<Move>): Move;
  label(move: Move): string;
  play(...moves: Move[]): void;
  /** Make the move if there is one option, and ask if there are several. */
  choose(choices: Choices): void;
  /** Call it after changing `draft` or `switches`. */
  redraw(): void;
}

/** What a game in play, a saved game or a review puts on the screen, in place of what the layout would. */
interface Stage {
  status?: Child;
  actions?: (Action | false | undefined)[];
  tools?: Child;
  popup?: Child;
  /** Lies over the piles. */
  result?: Child;
  /** In place of the log. */
  aside?: Panel;
  /** Moves whose cards are pointed out, by the word for each. */
  marks?: Record<string, Move>;
}

/** The words of a race, a call or an offer. */
interface Call {
  shout: string;
  why: string;
}

/** How one game looks. It reads the view, the events and the typed moves, and decides nothing. */
interface Layout {
  blurb: string;
  emblem: (string | null)[];
  /** The class that its styles go by. */
  family: string;
  /** House rules that the page needs, and so keeps out of the form. */
  rules?: Rules;
  /** What the loser is called, in a game that has one. */
  loser?: string;
  /** Whether all choose at once, so that it is nobody's turn. */
  isSimultaneous?: boolean;
  calls?: { race?: Call; call?: Call; offer?: Call };
  sortsBySuit?(view: View): boolean;

  centre(scene: Scene): Child;
  /** What lies in front of a seat. */
  front?(scene: Scene, seat: number): Child;
  badges?(scene: Scene, seat: number): Child;
  /** In place of a hand. */
  holding?(scene: Scene): Child;
  /** Null for a card that is put aside. */
  slot(scene: Scene, held: Held): Slot | null;
  /** What dropping a card on an element with this `data-zone` does. */
  drop?(scene: Scene, held: Held, zone: string): Click;
  /** Always as many, so that each keeps its place. */
  actions(scene: Scene): (Action | false | undefined)[];
  /** A question that the position itself asks. */
  choices?(scene: Scene): Choices | undefined;
  /** What to tell the person when it is their move. */
  ask(scene: Scene): string;
  label?(move: Move, scene: Scene): string | undefined;
  /** A move to make unasked, after this share of the pace. */
  automatic?(scene: Scene): { move: Move; pause: number } | undefined;

  dealName?(view: View): string;
  /** A seat's line in the result. */
  score?(scene: Scene, seat: number): Child;
  sheet?(scene: Scene): Child;

  /** The same deeds in words that suit the screen. */
  retell?(deeds: Deed[], earlier: Deed[]): Deed[];
  /** Whether to pause after this deed, within a step. */
  pausesAfter?(deed: Deed, rest: Deed[]): boolean;
  /** What a deed changes in the game's own fields of a view. */
  follow?(view: View, deed: Deed, final: View): Partial<View> | undefined;
}
