// The API's messages, as docs/server.md gives them, and the types that the page's modules share.

/** The fields of every view. Each game's page in the docs lists its own. */
interface View extends Record<string, Json> {
  game: string;
  players: number;
  rules: Rules;
  seat: number;
  turn: number;
  turns: number;
  deals: number;
  hand: string[];
  hand_sizes: number[];
  legal: string[];
  over: boolean;
  capped: boolean;
  places: number[];
}

// biome-ignore lint/suspicious/noExplicitAny: its shape is known only from the game, or from a schema
type Json = any;
type Rules = Record<string, Json>;
type Schema = Record<string, Json>;

interface Move {
  seat: number | null;
  move: string | null;
  view: View;
}

interface Step extends Move {
  events: { kind: string; cards?: string[] }[];
  told: string[];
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
  next: "move" | "reaction" | "bots" | "over";
}

interface Advice {
  bot: string;
  move: string;
  probabilities: Record<string, number>;
}

interface GameEntry {
  name: string;
  title: string;
  players: number[];
  default_players: number;
  default_bot: string;
  options: Record<string, Schema>;
  bots: { name: string; players: number | null; rules: Rules | null }[];
  fields: { name: string; kind: string; by_seat: boolean }[];
}

/** What the lobby's form asks for. */
interface Setup {
  game: string;
  opponents: string[];
  rules: Rules;
  watch?: string;
  seed?: number;
}

type Child = Node | string | number | false | null | undefined | Child[];

/** A line of the log: what a seat did, or with no seat what happened. */
interface Line {
  seat: number | null;
  text: string;
}

/** A step with the view before it, and its move split into words. */
interface Change extends Move {
  before: View;
  verb: string;
  words: string[];
}

/** All that a layout draws from. */
interface Scene {
  view: View;
  /** The moves that can be made now: none while others move, or when watching. */
  legal: string[];
  /** The last cards that lay on top of the pile. */
  under: string[];
  /** What the person has picked so far for this move. A layout keeps what it likes here. */
  draft: Record<string, Json>;
  name(seat: number): string;
  play(...moves: string[]): void;
  /** Make the move if there is one, and ask which if there are several. */
  choose(moves: string[]): void;
  redraw(): void;
}

/** A place in a row of cards. */
interface Slot {
  card: string;
  click?: () => void;
  picked?: boolean;
  /** A word or so above the card. */
  tag?: string;
}

/** How one game looks. It reads the view and the names of the legal moves, and knows no rules. */
interface Layout {
  blurb: string;
  emblem: (string | null)[];
  /** House rules that the page needs, and so keeps out of the form. */
  rules?: Rules;
  bySuit?: boolean;
  /** What the buttons say for a race, for the last card, and for a play out of turn. */
  calls?: { race?: string; call?: string; offer?: string };
  centre(scene: Scene): Child;
  /** What lies in front of a seat. */
  front?(scene: Scene, seat: number): Child;
  badges?(view: View, seat: number): Child;
  hand?(scene: Scene): Slot[];
  /** Buttons. Left out: one for each legal move that no card makes. */
  actions?(scene: Scene): Child;
  /** What to tell the person when it is their move. */
  ask(scene: Scene): string;
  label?(move: string, scene: Scene): string | undefined;
  /** Shown between deals and at the end. */
  standings?(scene: Scene): Child;
  /** A move to make unasked. */
  automatic?(scene: Scene): string | undefined;
}
