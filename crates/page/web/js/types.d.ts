// Made from the Rust types. To make it anew: PARLOUR_BLESS=1 cargo test --workspace --test types

/**
 * The best turns of the seat to move. Chances are from 0 to 100, and a draw is worth half a win.
 */
export type Analysis = { 
/**
 * Who is to move.
 */
seat: Seat, 
/**
 * Each seat's chances after the best turn.
 */
chances: Array<number>, 
/**
 * Whether every candidate is proven.
 */
exact: boolean, 
/**
 * Best first. No two lead to the same position.
 */
candidates: Array<RankedTurn>, };

export type Catalog = { version: string, 
/**
 * Whether `/arena` shows one.
 */
tournament: boolean, games: Array<GameInfo>, };

/**
 * How a seat lost before the end.
 */
export type Cause = "resignation" | "time" | "forfeit" | "absence";

/**
 * A piece's move, written `f1-h1`.
 */
export type ChickapigMove = string;

export type ChickapigPieces = { chickapigs: Array<ChickapigSquare>, haybales: Array<ChickapigSquare>, goals: [ChickapigSquare, ChickapigSquare], };

/**
 * A position, to read and to ask questions of. Nothing in Chickapig is hidden.
 *
 * In JSON:
 *
 * | Field | Holds |
 * |---|---|
 * | `board` | 14 strings of `O X @ # .`, rank 14 first |
 * | `pieces` | for each seat, its `chickapigs`, `haybales` and `goals`, as lists of squares |
 * | `turn` | the seat whose turn it is, also before its roll |
 * | `roll`, `moves_left` | this turn's roll (`null` before it) and what is left of it |
 * | `this_turn`, `last_turn` | the moves so far in this turn, and those of the turn before |
 * | `idle_turns`, `stall` | finished turns since the last point, and how many end the game |
 * | `stall_winner` | the seat that a stall would go to; absent while it would be a draw |
 * | `blockade` | `"forbidden"` or `"allowed"` |
 */
export type ChickapigScene = { board: Array<string>, pieces: [ChickapigPieces, ChickapigPieces], turn: Seat, roll: number | null, moves_left: number, this_turn: Array<ChickapigMove>, last_turn: Array<ChickapigMove>, idle_turns: number, stall: number, stall_winner?: Seat, blockade: "allowed" | "forbidden", };

/**
 * A square, `a1` to `n14`. It displays, parses and serialises as that name.
 */
export type ChickapigSquare = string;

export type ChickapigView = CommonView & ChickapigScene;

/**
 * The clocks at one moment.
 */
export type Clocks = { 
/**
 * By seat; `None` for a computer.
 */
left_ms: Array<number | null>, 
/**
 * The seat whose clock runs.
 */
running: Seat | null, 
/**
 * How much one player can give another at a time.
 */
gift_ms: number, };

/**
 * What sort of refusal it is.
 */
export type Code = "invalid" | "key" | "forbidden" | "not_found" | "illegal" | "stale" | "too_large" | "rate" | "busy" | "storage";

/**
 * What one column is worth to the player to move.
 */
export type ColumnAnalysis = { 
/**
 * Its number, from 1.
 */
column: number, 
/**
 * The solver's score, if it answered in time.
 */
score: number | null, 
/**
 * How the game ends with best play, if that is proven.
 */
outcome: ColumnResult | null, 
/**
 * How many moves the winner still makes, this one included if it is the winner's.
 */
moves: number | null, 
/**
 * The winning chances, from 0 to 100.
 */
chances: number, 
/**
 * Whether the solver answered in time.
 */
exact: boolean, 
/**
 * Whether no column is known or thought to be better.
 */
best: boolean, 
/**
 * At most four characters, such as `W9`, `D`, `L4` or `61%`.
 */
label: string, 
/**
 * The same, as a sentence.
 */
words: string, };

/**
 * How a game ends with best play, for the player to move.
 */
export type ColumnResult = "win" | "draw" | "loss";

/**
 * What each column of a Four-in-a-Row position is worth to the player to move.
 */
export type Columns = { 
/**
 * Whether every column was solved.
 */
exact: boolean, 
/**
 * The verdict on the position, in plain words.
 */
words: string, 
/**
 * The columns that can be played, from the left.
 */
columns: Array<ColumnAnalysis>, };

/**
 * A command as the page writes it. `seq` is that of the state in which the player decided.
 */
export type Command = { "type": "act", seq: number, action: string, random?: boolean, } | { "type": "sit", name?: string, seat?: Seat, } | { "type": "takeback", seq: number, } | { "type": "answer", accept: boolean, ply?: number, } | { "type": "resign", seat?: Seat, } | { "type": "leave", seat?: Seat, } | { "type": "free", seat: Seat, } | { "type": "hand_over", seat: Seat, } | { "type": "call_off" } | { "type": "decline" } | { "type": "see_result" } | { "type": "react", reaction: Reaction, } | { "type": "give_time", seat: Seat, } | { "type": "offer_rematch" } | { "type": "answer_rematch", accept: boolean, } | { "type": "pace", pace_ms?: number, paused?: boolean, } | { "type": "lift", seat?: Seat, };

/**
 * The fields that every game's view has.
 */
export type CommonView = { seat: Seat | null, to_move: ToMove, legal: Array<string>, scores: Array<number>, winners: Winners | null, concession?: Concession, from_position?: boolean, history: Array<string>, };

/**
 * A game ended early, and lost, by one seat. The best score among the others wins.
 */
export type Concession = { 
/**
 * The seat that lost.
 */
seat: Seat, 
/**
 * How it lost.
 */
cause: Cause, 
/**
 * More about it, such as a bot's illegal reply.
 */
reason?: string, };

export type Created = { id: string, link: string, };

/**
 * A refusal that the asker should hear of. It stands until the next action or offer.
 */
export type Declined = { 
/**
 * What was asked for.
 */
request: Request, 
/**
 * Who asked.
 */
seat: Seat, 
/**
 * Who said no.
 */
by: Seat, };

/**
 * How long an analysis thinks. A board asks for each in turn, so that it has something to show at once.
 */
export type Depth = "glance" | "usual" | "deep";

export type DeviceEntry = { id: string, 
/**
 * None for the recovery link.
 */
name: string | null, linked_ms: number, 
/**
 * Whether it is the one that asks.
 */
this: boolean, 
/**
 * Whether unlinking it ends the recovery link too.
 */
knows_recovery: boolean, };

export type DeviceList = { devices: Array<DeviceEntry>, };

/**
 * What the asking device is called in its person's list, and the code or recovery secret that it shows.
 */
export type DeviceRequest = { name?: string, code?: string, };

/**
 * A mistake, with the page that it is on.
 */
export type DueMistake = { id: string, game: string, options: Options, 
/**
 * The turn's number in its game.
 */
turn: number, 
/**
 * What the person could see before it.
 */
position: Position, 
/**
 * What they played.
 */
played: Array<string>, 
/**
 * What they might have played.
 */
better: Array<string>, 
/**
 * Why that is better.
 */
reason: string, 
/**
 * How many times in a row it has been put right at the first try.
 */
streak: number, 
/**
 * When it comes back; `None` once it is solved.
 */
due_ms: number | null, };

/**
 * The chance to win that was given away, and in how many decisions that had a choice.
 */
export type Errors = { lost: number, choices: number, };

/**
 * One action that has been played.
 */
export type Event = { 
/**
 * Its notation, with `?` for what the viewer may not know.
 */
text: string, 
/**
 * Whose turn it belongs to; `None` during set-up. A turn is a run of events with one owner.
 */
owner: Seat | null, 
/**
 * Whether chance chose it.
 */
chance: boolean, 
/**
 * Whether only one seat sees it whole.
 */
secret: boolean, 
/**
 * The scores after it, if it changed them.
 */
scores?: Array<number>, };

/**
 * The position as screens and bots see it.
 *
 * In JSON, `board` lists the rows from the top, each slot as a seat number or 0.
 */
export type FourScene = { width: number, height: number, connect: number, board: Array<Array<number>>, winning_line: Array<FourSlot>, };

/**
 * One place for a token. In JSON: `{"column": 4, "row": 1}`, both counted from 1, rows from the bottom.
 */
export type FourSlot = { column: number, row: number };

export type FourView = CommonView & FourScene;

export type GameInfo = { name: string, title: string, 
/**
 * Markdown.
 */
rules: string, rules_html: string, traits: Traits, seats: SeatRange, 
/**
 * The number of players is not among them, as it follows from the seats.
 */
options: Array<OptionSpec>, rule_sets: Array<RuleSet>, opponents: Array<OpponentInfo>, };

/**
 * Time that one player has given another, in all, since the last action.
 */
export type Gift = { 
/**
 * Who gave it.
 */
by: Seat, 
/**
 * Whose clock has it.
 */
to: Seat, 
/**
 * How much.
 */
time_ms: number, };

/**
 * How hard a puzzle is.
 */
export type Grade = "easy" | "medium" | "hard";

/**
 * The best way found to finish a turn.
 */
export type Hint = { 
/**
 * The rest of the turn, in order.
 */
actions: Array<string>, 
/**
 * Why, in plain words.
 */
reason: string, 
/**
 * Whether its result is proven.
 */
exact: boolean, };

/**
 * What was new.
 */
export type Imported = { games: number, results: number, puzzles: number, 
/**
 * Games that were here, and have gone further in the file.
 */
continued?: number, 
/**
 * Pages of the notebook.
 */
reviews?: number, };

/**
 * A message from the page.
 */
export type Incoming = { "type": "hello", key?: string, curtain?: boolean, } | { "type": "ping", next_ms?: number, hidden?: boolean, };

export type JudgedAttempt = { view: ViewJson, 
/**
 * How it stands.
 */
verdict: Verdict, 
/**
 * The opponent's answer to the last action, if it has one.
 */
reply: Array<string>, 
/**
 * What to tell the solver.
 */
words: string, };

/**
 * The key in this browser's cookie.
 */
export type KeptKey = { key: string | null, };

/**
 * One thing to do better next time, with a position to try it in.
 */
export type Lesson = { 
/**
 * The index in [`Review::turns`] of the turn that shows it best.
 */
turn: number, 
/**
 * Who played that turn.
 */
seat: Seat, 
/**
 * That turn's [`Turn::from`], from which to try it again.
 */
from: number, 
/**
 * A heading of a few words.
 */
title: string, 
/**
 * The advice, in a child's words.
 */
words: string, };

/**
 * What another device needs to become this person's.
 */
export type LinkCode = { code: string, link: string, 
/**
 * The link as a QR code.
 */
svg: string, 
/**
 * For how long it holds; a recovery link holds until it is replaced or unlinked.
 */
valid_ms: number | null, };

/**
 * How good a turn was. A worse mark is greater. Where the game is too lopsided for the chances to move, the
 * game's own points decide.
 */
export type Mark = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/**
 * A turn that went wrong, as a puzzle.
 */
export type Mistake = { 
/**
 * The turn's number in its game.
 */
turn: number, 
/**
 * What the person could see before it.
 */
position: Position, 
/**
 * What they played.
 */
played: Array<string>, 
/**
 * What they might have played.
 */
better: Array<string>, 
/**
 * Why that is better.
 */
reason: string, 
/**
 * How many times in a row it has been put right at the first try.
 */
streak: number, 
/**
 * When it comes back; `None` once it is solved.
 */
due_ms: number | null, };

export type MistakeTry = { id: string, turn: number, solved: boolean, };

/**
 * Who is to sit in a seat of a new table.
 */
export type NewSeat = { "kind": "here", name?: string, } | { "kind": "invited" } | { "kind": "challenged", person: string, } | { "kind": "link", name?: string, } | { "kind": "computer", opponent: OpponentSpec, };

/**
 * A request for a table.
 */
export type NewTable = { 
/**
 * The game's name in the catalog.
 */
game: string, 
/**
 * The game's options. The number of players follows from the seats.
 */
options: Options, 
/**
 * Who sits where.
 */
seats: Array<NewSeat>, 
/**
 * Whether a finished turn may be taken back; by default it may.
 */
takebacks?: boolean | null, 
/**
 * Whether seats may ask for hints; by default only if nobody is invited.
 */
hints?: boolean | null, 
/**
 * The time that each person has.
 */
clock?: TimeControl | null, 
/**
 * The least time before each action of a computer.
 */
pace_ms?: number | null, 
/**
 * A position to start from.
 */
position?: Position | null, 
/**
 * If the game is played with real pieces, and the table only keeps its score.
 */
real_table?: RealTable | null, 
/**
 * Actions to start from, as people write them.
 */
from?: string | null, 
/**
 * What chance is drawn from. It is refused if somebody is invited.
 */
seed?: number | null, };

/**
 * One person's part in a reviewed game. It outlives the game. This is a stored format: add only fields
 * with defaults.
 */
export type NotebookPage = { 
/**
 * The game's [id](parlour_core::Record::id). A notebook has one page for each.
 */
id: string, 
/**
 * The game's name in the catalog.
 */
game: string, 
/**
 * The game's options.
 */
options: Options, 
/**
 * When the game ended.
 */
played_ms: number, 
/**
 * When this page was last written. Of two copies, the later holds.
 */
updated_ms: number, 
/**
 * How the person played.
 */
errors: Errors, 
/**
 * How each built-in level at the table played.
 */
levels: { [key in string]: Errors }, 
/**
 * The kind of each of the person's faults.
 */
themes: Array<string>, 
/**
 * The worst of those.
 */
mistakes: Array<Mistake>, };

/**
 * Who is in a seat.
 */
export type Occupant = { "kind": "person", name: string, } | { "kind": "computer", name: string, opponent: OpponentSpec, left?: Cause, } | { "kind": "open", name: string, challenged: boolean, };

/**
 * A request for a takeback.
 */
export type Offer = { 
/**
 * Who asks.
 */
seat: Seat, 
/**
 * The length of the record to go back to.
 */
ply: number, 
/**
 * Who has yet to agree.
 */
waiting: Array<Seat>, };

/**
 * An opponent's name and how it plays.
 */
export type OpponentInfo = { 
/**
 * The name on the command line and in records.
 */
name: string, 
/**
 * How it plays, in a few words.
 */
about: string, };

/**
 * Which opponent plays a seat. It displays, and is stored, as the text that people type.
 *
 * ```
 * use parlour_catalog::OpponentSpec;
 *
 * assert_eq!(OpponentSpec::parse(" Hard"), OpponentSpec::Level("hard".to_owned()));
 * assert_eq!(OpponentSpec::parse("Adaptive: 42").to_string(), "adaptive:42");
 * assert_eq!(OpponentSpec::parse("bot:./mine -x").program().unwrap().command(), "./mine -x");
 * ```
 */
export type OpponentSpec = string;

/**
 * One option that a game offers, in enough detail for a front end to draw a picker.
 */
export type OptionSpec = { 
/**
 * The `KEY` of `-o KEY=VALUE`.
 */
key: string, 
/**
 * What it changes, in a few words.
 */
about: string, } & ({ "kind": "number", 
/**
 * The value when none is chosen.
 */
default: number, 
/**
 * The least value.
 */
min: number, 
/**
 * The greatest value.
 */
max: number, } | { "kind": "choice", 
/**
 * The words; the first is the default.
 */
choices: Array<string>, });

/**
 * Chosen options, by key. Case and surrounding spaces do not matter. In JSON: an object.
 */
export type Options = Record<string, number | string>;

/**
 * A message to the page.
 */
export type Outgoing = { "type": "state" } & TableState | { "type": "presence", connected: Array<Seat>, watchers: number, } | { "type": "ack", id: string, seq: number, } | { "type": "refused", id: string, 
/**
 * Its sort.
 */
code: Code, 
/**
 * A reason to show.
 */
error: string, } | { "type": "trouble" } & Problem | { "type": "error" } & Problem | { "type": "pong" };

export type OwnerProof = { secret: string, };

export type Ownership = { owner: boolean, };

/**
 * A person or a program in a seat.
 */
export type Participant = { 
/**
 * The name shown at the table.
 */
name: string, 
/**
 * The opponent that plays, such as `hard`; `None` for a person.
 */
opponent?: string, 
/**
 * How many actions the record had when this player sat down: see [`Record::opening`].
 */
joined_at?: number, 
/**
 * Why the person of this name gave the seat up to the `opponent`, which played on.
 */
left?: Cause, };

export type PastPosition = { ply: number, view: ViewJson, };

export type Pasted = { moves: string, options: Options, };

export type PeopleList = { people: Array<PersonEntry>, };

export type PersonEntry = { id: string, name: string, played_ms: number, games: number, wins: number, losses: number, blocked: boolean, };

export type PlayerRecord = { standings: Array<Standing>, };

/**
 * Where a game stands, with no word of how it got there: a view's JSON, of which only what cannot be
 * inferred is needed. Whether a game could reach it is for a [`Table`](crate::Table) to say.
 *
 * ```
 * let position = parlour_core::Position::read(br#"{"board": ["red-star@0,0"], "to_move": 2}"#)?;
 * assert_eq!(position.viewer()?, Some(parlour_core::Seat::SECOND));
 * # Ok::<(), parlour_core::PositionError>(())
 * ```
 */
export type Position = Record<string, unknown>;

export type PositionRequest = { game: string, options: Options, position?: Position, moves: string, 
/**
 * For the candidates.
 */
depth: Depth, };

export type PositionView = { view: ViewJson, 
/**
 * All of them, with those that the position showed.
 */
options: Options, events: Array<Event>, };

/**
 * A person's mistakes at one moment.
 */
export type Practice = { 
/**
 * Those to try now, the longest due first.
 */
due: Array<DueMistake>, 
/**
 * How many will come back later.
 */
waiting: number, 
/**
 * How long until the first of those does.
 */
next_in_ms: number | null, 
/**
 * How many are solved for good.
 */
solved: number, };

/**
 * Why a request or a command was refused.
 */
export type Problem = { 
/**
 * Its sort.
 */
code: Code, 
/**
 * A reason to show.
 */
error: string, };

export type Progress = { trends: Array<Trend>, };

/**
 * The server's public key, for a browser to subscribe with.
 */
export type PushKey = { key: string, };

/**
 * What a notification holds.
 */
export type PushMessage = { title: string, body: string, table: string, };

/**
 * A position with a task. Its id names the same puzzle in every release.
 *
 * ```
 * use parlour_catalog::Puzzle;
 * use parlour_coach::{Grade, Verdict};
 *
 * let puzzle = Puzzle::get("chickapig", Grade::Easy, 1)?;
 * assert_eq!(puzzle.attempt(&puzzle.solution().actions)?.verdict, Verdict::Solved);
 * # Ok::<(), parlour_coach::CoachError>(())
 * ```
 */
export type Puzzle = { 
/**
 * Such as `four-easy-3`.
 */
id: string, 
/**
 * The game's name in the catalog.
 */
game: string, 
/**
 * How hard it is.
 */
grade: Grade, 
/**
 * Its place in its grade, from 1.
 */
number: number, 
/**
 * The seat that the solver plays.
 */
seat: Seat, 
/**
 * The task, in plain words.
 */
prompt: string, };

export type PuzzleOverview = { progress: Array<PuzzleProgress>, daily: Array<Puzzle>, };

/**
 * A player's puzzles of one game and grade.
 */
export type PuzzleProgress = { 
/**
 * The game's name in the catalog.
 */
game: string, 
/**
 * The grade.
 */
grade: Grade, 
/**
 * How many puzzles there are.
 */
total: number, 
/**
 * The numbers of those solved.
 */
solved: Array<number>, 
/**
 * The numbers of those tried and not solved.
 */
tried: Array<number>, 
/**
 * Those among `tried` whose solution was seen.
 */
revealed: Array<number>, 
/**
 * The first that is new, or else the first that can still be solved, or else 1.
 */
next: number, };

export type PuzzleSolution = { actions: Array<string>, reason: string, 
/**
 * One after each action.
 */
views: Array<ViewJson>, };

export type PuzzleView = { puzzle: Puzzle, view: ViewJson, };

/**
 * A cell: axial coordinates on hexagons, column and row on squares. It displays as `q,r`; in JSON, `[q, r]`.
 */
export type QwirkleCell = [number, number];

/**
 * Why a game ended. It displays as a phrase for players.
 */
export type QwirkleEnding = "went_out" | "tiles_used_up" | "nothing_fits" | "idle";

/**
 * A power-up that has fired.
 */
export type QwirkleFired = { 
/**
 * Which one.
 */
kind: QwirklePowerUp, 
/**
 * What it does or did, as a sentence that begins with its name.
 */
account: string, };

/**
 * A turn that has ended. With nothing placed and nothing swapped, it was a pass.
 */
export type QwirkleLastTurn = { 
/**
 * Who played it.
 */
seat: Seat, 
/**
 * Its tiles, in the order that they were placed.
 */
placed: Array<QwirklePlacement>, 
/**
 * Whether the last of them was a wild placement.
 */
used_wild: boolean, 
/**
 * The lines that scored, as in [`TurnSoFar::lines`].
 */
lines: Array<QwirkleLine>, 
/**
 * The power-ups that it fired.
 */
fired: Array<QwirkleFired>, 
/**
 * What it scored.
 */
points: number, 
/**
 * The part of `points` that is for going out, if it did.
 */
bonus?: number, 
/**
 * How many tiles it swapped.
 */
swapped: number, 
/**
 * How many tiles it drew.
 */
drawn: number, 
/**
 * Which tiles it swapped, if the viewer may know.
 */
swapped_tiles: Array<QwirkleTile> | null, 
/**
 * Which tiles it drew, if the viewer may know.
 */
drawn_tiles: Array<QwirkleTile> | null, 
/**
 * The turn that its UNDO took back.
 */
undone: QwirkleUndone | null, };

/**
 * An unbroken row of tiles. In JSON: its `cells`, whether it is a `qwirkle`, and its `points`.
 */
export type QwirkleLine = { cells: Array<QwirkleCell>, qwirkle: boolean, points: number, };

/**
 * What a game is waiting for.
 */
export type QwirklePhase = "set_up" | "deal" | "play" | "draw" | "over";

/**
 * A tile on a cell.
 */
export type QwirklePlacement = { 
/**
 * Where it lies.
 */
cell: QwirkleCell, 
/**
 * Which tile it is.
 */
tile: QwirkleTile, };

/**
 * What a special cell does when a tile lands on it. It displays in capitals; in JSON it is in lower case.
 */
export type QwirklePowerUp = "undo" | "double" | "wild";

/**
 * A cell with a power-up that has not fired.
 */
export type QwirklePowerUpCell = { 
/**
 * Where it is.
 */
cell: QwirkleCell, 
/**
 * What it does.
 */
kind: QwirklePowerUp, };

/**
 * Which game of Qwirkle is played.
 */
export type QwirkleRules = "hex" | "classic";

/**
 * What one seat can see of a game: all that a screen draws and a bot may use.
 */
export type QwirkleScene = { 
/**
 * Hexagons or squares.
 */
rules: QwirkleRules, 
/**
 * The steps from the centre to the edge; `None` on the classic grid, which has no edge.
 */
radius: number | null, 
/**
 * How turns are scored.
 */
scoring: QwirkleScoring, 
/**
 * What the game is waiting for.
 */
phase: QwirklePhase, 
/**
 * The tiles on the board, oldest first, this turn's included.
 */
board: Array<QwirklePlacement>, 
/**
 * The power-ups that have not fired.
 */
power_ups: Array<QwirklePowerUpCell>, 
/**
 * How many tiles have been placed with a WILD, if any have. Their lines need not match.
 */
wilds?: number, 
/**
 * The viewer's tiles, sorted; none for a spectator.
 */
hand: Array<QwirkleTile>, 
/**
 * How many tiles each seat holds.
 */
hand_sizes: Array<number>, 
/**
 * For each seat, the tiles that everybody knows it to hold, because an UNDO put them back.
 */
known_tiles: Array<Array<QwirkleTile>>, 
/**
 * How many tiles are in the bag.
 */
bag_size: number, 
/**
 * Swaps and passes in a row.
 */
idle: number, 
/**
 * The number of those that ends the game.
 */
idle_limit: number, 
/**
 * The turn being played.
 */
turn: QwirkleTurnSoFar, 
/**
 * The turn before. An UNDO now would take back its `placed` tiles and its `points`.
 */
last_turn: QwirkleLastTurn | null, 
/**
 * Why the game is over, once it is.
 */
ending: QwirkleEnding | null, 
/**
 * Every hand. Only in an open scene.
 */
hands?: Array<Array<QwirkleTile>>, 
/**
 * The tiles in the bag. Only in an open scene.
 */
bag?: Array<QwirkleTile>, };

/**
 * How a turn is scored.
 */
export type QwirkleScoring = "lines" | "tiles";

/**
 * A kind of tile. It displays, in JSON too, as `red-star`; `{:#}` gives `red star`.
 */
export type QwirkleTile = string;

/**
 * The turn being played.
 */
export type QwirkleTurnSoFar = { 
/**
 * Its tiles, in the order that they were placed.
 */
placed: Array<QwirklePlacement>, 
/**
 * The lines that score; a tile in no line is a line of one. None when tiles score and lines do not.
 */
lines: Array<QwirkleLine>, 
/**
 * The power-ups that it has fired, and the WILD that a jam has earned it.
 */
fired: Array<QwirkleFired>, 
/**
 * What it scores if it ends now, DOUBLE and the bonus for going out included.
 */
points: number, 
/**
 * The part of `points` that is for going out, if the hand and the bag are empty in the classic game.
 */
bonus?: number, 
/**
 * Whether a wild placement may be made now.
 */
wild_available: boolean, 
/**
 * In the classic game's first turn, for the seat that plays it: how many tiles the turn must place.
 */
opening_size: number | null, };

/**
 * A turn that an UNDO took back.
 */
export type QwirkleUndone = { 
/**
 * Who had played it.
 */
seat: Seat, 
/**
 * The tiles that left the board.
 */
placed: Array<QwirklePlacement>, 
/**
 * The points that came off.
 */
points: number, };

export type QwirkleView = CommonView & QwirkleScene;

export type RandomGames = { game: string, options: Options, games: number, seed?: number | null, earlier?: Totals | null, };

export type Rank = { 
/**
 * `None` unless the moves end with a whole turn from a known hand.
 */
words: string | null, };

/**
 * One way to finish the turn.
 */
export type RankedTurn = { 
/**
 * The rest of the turn, in order.
 */
actions: Array<string>, 
/**
 * The mover's chance after it.
 */
chance: number, 
/**
 * How far more search could move that, 19 times in 20.
 */
error: number, 
/**
 * Whether the chance is proven.
 */
exact: boolean, 
/**
 * What the turn scores.
 */
points: number, 
/**
 * What it achieves and risks, in plain words.
 */
reason: string, 
/**
 * Whether it is the turn that was [asked about](Request::turn).
 */
yours: boolean, };

/**
 * All that players can say to each other. It stands until somebody else has moved.
 */
export type Reaction = "hello" | "good_move" | "oops" | "thanks" | "good_game";

/**
 * What is known of a game that is played with real pieces. Its players are listed from whoever begins.
 */
export type RealTable = { 
/**
 * The seat that enters its own secrets, if one does. Those of the others stay unknown.
 */
own_seat: Seat | null, };

/**
 * An offer to play again.
 */
export type RematchOffer = { 
/**
 * Who offers.
 */
seat: Seat, 
/**
 * Who has yet to agree.
 */
waiting: Array<Seat>, };

/**
 * What one player may ask of the others.
 */
export type Request = "takeback" | "rematch" | "challenge";

export type Retry = { ply: number, };

/**
 * A game explained. Chances, losses and luck are in points of winning chance; a draw is worth half a win.
 */
export type Review = { 
/**
 * The game's name in the catalog.
 */
game: string, 
/**
 * Whether every turn was solved.
 */
exact: boolean, 
/**
 * A sentence on what is exact and what is an estimate.
 */
basis: string, 
/**
 * The result and the turning point, in words.
 */
summary: string, 
/**
 * Each seat's chances before the first turn.
 */
start: Array<number>, 
/**
 * The finished turns, in order.
 */
turns: Array<ReviewedTurn>, 
/**
 * The index in `turns` of the first that was looked at: 0, unless the review was stopped. The chances
 * before it are not known, and only repeat its own.
 */
judged_from: number, 
/**
 * The index in `turns` of the fault that lost the game, or the win, if one did. The graph falls there.
 */
turning_point: number | null, 
/**
 * How each seat did.
 */
seats: Array<SeatReview>, 
/**
 * At most three, the weightiest first.
 */
lessons: Array<Lesson>, };

/**
 * A line of a review as it is made.
 */
export type ReviewLine = { done: number, total: number, 
/**
 * The turn that has just been judged. The last comes first.
 */
turn?: ReviewedTurn, } | { review: Review, 
/**
 * If one seat was the visitor's: the page for their notebook.
 */
notebook?: NotebookPage, };

/**
 * One turn of a review. Its seat's chances change by its `luck`, less its `loss`, plus its `surprise`.
 */
export type ReviewedTurn = { 
/**
 * Its place in the game, from 1.
 */
number: number, 
/**
 * Who played it.
 */
seat: Seat, 
/**
 * How many actions came before its first decision.
 */
from: number, 
/**
 * How many actions came before the next turn.
 */
to: number, 
/**
 * Its actions, from the seat's first decision to its last.
 */
actions: Array<string>, 
/**
 * Whether it belongs to a random opening, which no player chose.
 */
opening: boolean, 
/**
 * Each seat's chances before it, and before its roll.
 */
before: Array<number>, 
/**
 * Each seat's chances after it.
 */
chances: Array<number>, 
/**
 * How good it was; `None` if it was not judged, and then `words` say why.
 */
mark: Mark | null, 
/**
 * How many of its decisions had more than one way to go, if it was judged.
 */
choices: number, 
/**
 * What it gave away, against the best turn found.
 */
loss: number, 
/**
 * The same in the game's own points, in a game that has them.
 */
given_away: number | null, 
/**
 * What its roll, its draws and the hidden tiles were worth beyond the average.
 */
luck: number | null, 
/**
 * The change in the seat's chances that luck and loss do not explain: what the value had not seen coming.
 */
surprise: number, 
/**
 * Whether the judgement is proven.
 */
exact: boolean, 
/**
 * The judgement, in plain words.
 */
words: string, 
/**
 * The kind of fault, as the title of its lesson, if a better turn was found.
 */
theme: string | null, 
/**
 * A better way to play from `from`.
 */
better: SuggestedLine | null, };

/**
 * A way to play that has a name of its own, which front ends offer before the single options.
 */
export type RuleSet = { 
/**
 * What players call it.
 */
name: string, 
/**
 * What sets it apart, in a few words.
 */
about: string, 
/**
 * The keys and values that make it. Every set of one game has the same keys.
 */
options: Array<[string, string]>, };

/**
 * A place at the table. People and JSON count seats from 1; arrays use [`Seat::index`].
 */
export type Seat = number;

export type SeatRange = { min: number, max: number, };

/**
 * How one seat did over a game.
 */
export type SeatReview = { 
/**
 * The player's name, or "Seat 1".
 */
name: string, 
/**
 * How many turns were [`Mark::Best`].
 */
best: number, 
/**
 * How many were [`Mark::Good`].
 */
good: number, 
/**
 * How many were [`Mark::Inaccuracy`].
 */
inaccuracies: number, 
/**
 * How many were [`Mark::Mistake`].
 */
mistakes: number, 
/**
 * How many were [`Mark::Blunder`].
 */
blunders: number, 
/**
 * The sum of its turns' losses.
 */
lost: number, 
/**
 * How many of its decisions had a choice.
 */
choices: number, 
/**
 * What it lost for each of those. Luck does not move it.
 */
error_rate: number | null, 
/**
 * The sum of its turns' luck.
 */
luck: number | null, 
/**
 * The same, in plain words.
 */
words: string, };

/**
 * The running score across rematches.
 */
export type Series = { 
/**
 * How many games have been finished.
 */
games: number, 
/**
 * How many of them each player has won, alone or with others, by their seat in this game.
 */
wins: Array<number>, };

/**
 * What was agreed for a game. Everybody at the table sees it.
 */
export type Settings = { 
/**
 * Whether a finished turn may be taken back.
 */
takebacks: boolean, 
/**
 * Whether seats may ask for hints.
 */
hints: boolean, 
/**
 * The time that each person has.
 */
clock: TimeControl | null, 
/**
 * The least time that a page shows before each action of a computer.
 */
pace_ms: number, };

/**
 * A player's finished games of one kind against one level.
 */
export type Standing = { 
/**
 * The game's name in the catalog.
 */
game: string, 
/**
 * The computer's level, or `mixed` for several.
 */
level: string, 
/**
 * Games won alone.
 */
wins: number, 
/**
 * Games drawn, and wins shared.
 */
draws: number, 
/**
 * Games lost or left.
 */
losses: number, 
/**
 * Games played with help. They are in no other count.
 */
helped: number, 
/**
 * For `adaptive`, the strength of its next game, from 0 to 100.
 */
strength: number | null, };

/**
 * How far a table has come.
 */
export type Status = "waiting" | "playing" | "over";

/**
 * Actions to step through, and what they achieve.
 */
export type SuggestedLine = { 
/**
 * The actions, in order. The rivals' replies may be among them.
 */
actions: Array<string>, 
/**
 * What they achieve, in plain words.
 */
reason: string, };

/**
 * A line in the list of a person's games.
 */
export type TableEntry = { id: string, game: string, options: Options, players: Array<Participant>, scores: Array<number>, winners: Winners | null, started_ms: number, updated_ms: number, 
/**
 * How far it has come.
 */
status: Status, 
/**
 * The person's seats.
 */
yours: Array<Seat>, 
/**
 * The seats that the person has left to a computer.
 */
left: Array<Seat>, 
/**
 * Whether the game runs and one of `yours` is to move.
 */
your_turn: boolean, 
/**
 * Whether a takeback, a rematch or a challenge awaits the person's answer.
 */
asked: boolean, 
/**
 * The open seats that are kept for somebody.
 */
challenged: Array<Seat>, 
/**
 * Whether it has ended, and the person has yet to see how.
 */
unseen: boolean, 
/**
 * The open seats, or else the one to move.
 */
awaited: Array<Seat>, 
/**
 * Whether somebody plays, or is to play, at another screen.
 */
with_others: boolean, 
/**
 * When the running clock's flag falls.
 */
deadline_ms: number | null, 
/**
 * Whether it ended with no result.
 */
called_off: boolean, 
/**
 * Whether somebody took a hint, retracted a finished turn or used Random play.
 */
helped: boolean, 
/**
 * Whether it is one person's game against computers that the record leaves out, as it began from a position.
 */
uncounted?: boolean, };

/**
 * An action, as a spectator sees it.
 */
export type TableEvent = { text: string, owner: Seat | null, chance: boolean, scores?: Array<number>, };

export type TableList = { owner: boolean, tables: Array<TableEntry>, 
/**
 * Whether a higher `limit` would list more.
 */
more?: boolean, };

/**
 * A sitting's state, with what its driver knows.
 */
export type TableState = { 
/**
 * Grows by one with each change to the table.
 */
seq: number, id: string, link: string, 
/**
 * How many of its events the page should keep, before it appends `events`.
 */
events_from: number, events: Array<TableEvent>, 
/**
 * What a computer said with its last action.
 */
remark: string | null, 
/**
 * The game's name in the catalog.
 */
game: string, 
/**
 * The game's options.
 */
options: Options, 
/**
 * If the game is played with real pieces, and the table only keeps its score.
 */
real_table?: RealTable, 
/**
 * At a real table, the seat whose action, roll or draw is to be entered next.
 */
entering?: Seat, 
/**
 * How far the table has come.
 */
status: Status, 
/**
 * Whether it is over with no result.
 */
called_off: boolean, 
/**
 * Whether somebody took a hint, retracted a finished turn or used Random play.
 */
helped: boolean, 
/**
 * What was agreed.
 */
settings: Settings, 
/**
 * Whether the computers have been told to wait.
 */
paused: boolean, 
/**
 * Who sits where.
 */
seats: Array<Occupant>, 
/**
 * The seats of people who play by sending a link.
 */
by_link?: Array<Seat>, 
/**
 * What this screen's people are and may do.
 */
you: You, 
/**
 * The game as this screen may see it.
 */
view: View, 
/**
 * How many actions, chance included, were played before anybody here had a say, as in an arena's opening.
 */
opening: number, 
/**
 * The clocks, at the moment that this state was asked for.
 */
clocks: Clocks | null, 
/**
 * How long until this screen may hand the absent mover's seat to a computer; 0 if it may now.
 */
patience_ms: number | null, 
/**
 * A request for a takeback.
 */
offer: Offer | null, 
/**
 * What that takeback would undo, in words.
 */
offer_words: string | null, 
/**
 * An offer to play again.
 */
rematch_offer: RematchOffer | null, 
/**
 * The last request, if it was refused.
 */
declined: Declined | null, 
/**
 * The id of the table that follows this one.
 */
rematch: string | null, 
/**
 * The running score, once this game is a rematch.
 */
series: Series | null, 
/**
 * By seat, the seat whose colour its player has, so that they keep it through rematches.
 */
colours: Array<Seat>, 
/**
 * What each seat last said.
 */
reactions: Array<[Seat, Reaction]>, 
/**
 * Time that has just been given.
 */
gift: Gift | null, };

/**
 * How a person can go back.
 */
export type Takeback = "turn" | "now" | "ask";

/**
 * How much time each person has.
 */
export type TimeControl = { 
/**
 * The time for the whole game, or for each turn.
 */
initial_ms: number, 
/**
 * What each finished turn adds.
 */
increment_ms: number, 
/**
 * Whether every turn starts with `initial_ms` again, as in a game of days.
 */
each_turn?: boolean, };

/**
 * Who acts next. In JSON: a seat number, `"chance"` or `null`.
 */
export type ToMove = Seat | "chance" | null;

export type Totals = { games: number, wins: Array<number>, draws: number, mean_actions: number, lengths: Array<[number, number]>, };

/**
 * What a game can do. Ask this, never what the game is called.
 *
 * ```
 * use parlour_core::Traits;
 *
 * const DICE_GAME: Traits = Traits::NONE.with_chance();
 * assert!(DICE_GAME.has_chance && !DICE_GAME.hides_things);
 * ```
 */
export type Traits = { 
/**
 * Dice are rolled, tiles are drawn, or the like.
 */
has_chance: boolean, 
/**
 * Some seat may not see everything.
 */
hides_things: boolean, 
/**
 * The exact solver reads its positions, so it has an analysis board.
 */
solvable: boolean, 
/**
 * Moves copied from other sites and programs can be read.
 */
takes_pasted_moves: boolean, 
/**
 * UGI engines play it.
 */
speaks_ugi: boolean, 
/**
 * Its random games are so quick that a screen offers to play millions.
 */
simulates_quickly: boolean, };

/**
 * A person's error rate in one game over time: the chance to win given away for each decision that had a choice.
 */
export type Trend = { 
/**
 * The game's name in the catalog.
 */
game: string, 
/**
 * Over all of `games`.
 */
rate: number, 
/**
 * When each reviewed game ended, and its rate, the oldest first.
 */
games: Array<[number, number]>, 
/**
 * The rate of each level, over the same reviews.
 */
levels: { [key in string]: number }, 
/**
 * The commonest kind of fault, and how often it came up.
 */
commonest: [string, number] | null, };

export type Tried = { tried: Array<string>, };

/**
 * How good a second try at a turn is.
 */
export type TryVerdict = { 
/**
 * Whether it is the best turn, or nearly.
 */
sound: boolean, 
/**
 * That, in a word or two.
 */
headline: string, 
/**
 * What a sound turn does, and what another still costs. It never tells the better turn.
 */
words: string, };

export type Unlisted = { 
/**
 * Whether nobody else listed it, so that it is gone.
 */
erased: boolean, };

/**
 * How an attempt stands.
 */
export type Verdict = "continue" | "solved" | "wrong";

export type View = Views[keyof Views];

/**
 * A view of any game, ready to send.
 */
export type ViewJson = View;

export type Views = { "chickapig": ChickapigView, "qwirkle": QwirkleView, "four": FourView };

/**
 * The seats that won a finished game; none in a draw. In JSON: a list of seat numbers.
 */
export type Winners = Array<number>;

/**
 * What the people at one screen are at a table, and what they may do there.
 */
export type You = { 
/**
 * Their seats; none for a watcher.
 */
seats: Array<Seat>, 
/**
 * Whether they made the table.
 */
host: boolean, 
/**
 * Whether it is theirs with nobody else to ask, so that they may reset it and set its pace.
 */
alone: boolean, 
/**
 * The seat whose person must lift the curtain before they can play.
 */
curtain: Seat | null, 
/**
 * How they can go back to their last decision, if they can.
 */
takeback: Takeback | null, 
/**
 * What that would undo, or else why they cannot.
 */
takeback_words: string, 
/**
 * Whether giving up should be to leave, since others would play on, rather than to resign.
 */
leaves: boolean, 
/**
 * Whether they may call the game off.
 */
call_off: boolean, 
/**
 * The guests' seats that they may free.
 */
free: Array<Seat>, 
/**
 * The seats that they have left to a computer.
 */
left: Array<Seat>, 
/**
 * Those of them that they may sit down in again.
 */
kept: Array<Seat>, 
/**
 * The seat that they are challenged to take.
 */
challenged: Seat | null, 
/**
 * Whether they may offer a rematch.
 */
rematch: boolean, 
/**
 * Whether they have yet to see how the game ended.
 */
unseen: boolean, 
/**
 * The seats to which they may give time.
 */
give_time: Array<Seat>, };

