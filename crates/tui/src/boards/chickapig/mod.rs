//! Chickapig: a cursor, `q` to pick a piece, and a direction.

mod picture;

use std::time::Duration;

use parlour_catalog::AnyView;
use parlour_chickapig::{Action, Chickapig, Direction, Kind, Move, Piece, Refusal, Scene, Square};
use parlour_core::Seat;
use ratatui::text::{Line, Span};

use crate::canvas::{Canvas, Message, Point, as_text, prose};
use crate::drawing::{Drawing, Reply, Stage, Switch, typed};
use crate::input::{Button, Gesture, Input, Spot, next_after};
use crate::look::{BOLD, Look, MUTED, WARNING};
use crate::words::{counted, sentence};
use picture::{Picture, as_seen, path};

const SLIDE_PER_SQUARE: Duration = Duration::from_millis(28);
const LIFT: Duration = Duration::from_millis(110);
/// How many turns ahead a draw is announced.
const STALL_WARNING: u16 = 20;
const DIRECTION_KEYS: [(char, Direction); 4] =
    [('w', Direction::Up), ('a', Direction::Left), ('s', Direction::Down), ('d', Direction::Right)];

#[derive(Default)]
pub(super) struct ChickapigBoard {
    /// Each seat's cursor; at first, on a chickapig.
    cursors: [Option<Square>; 2],
    /// Whether the piece under the cursor waits for a direction.
    picked: bool,
    dragging: bool,
    /// Whether the board is seen from seat 2's side.
    is_turned: bool,
}

fn scene(view: &dyn AnyView) -> &Scene {
    &typed::<Chickapig>(view).scene
}

fn move_of(action: &str) -> Option<Move> {
    match action.parse() {
        Ok(Action::Move(step)) => Some(step),
        _ => None,
    }
}

fn direction(input: Input) -> Option<Direction> {
    match input {
        Input::Up => Some(Direction::Up),
        Input::Down => Some(Direction::Down),
        Input::Left => Some(Direction::Left),
        Input::Right => Some(Direction::Right),
        _ => None,
    }
}

impl ChickapigBoard {
    fn cursor(&self, scene: &Scene) -> Square {
        let first_pig =
            || scene.board().chickapigs(scene.turn()).iter().copied().min_by_key(|square| square.file());
        self.cursors[scene.turn().index()].or_else(first_pig).unwrap_or(Square::goals(scene.turn())[0])
    }

    fn go_to(&mut self, square: Square, scene: &Scene) {
        self.cursors[scene.turn().index()] = Some(square);
    }

    fn pick(&mut self, scene: &Scene) -> Reply {
        let picked = scene.pick(self.cursor(scene));
        self.picked = picked.is_ok();
        picked.map_or_else(|reason| self.refuse(reason, scene), |_| Reply::Handled)
    }

    fn aim(&mut self, direction: Direction, scene: &Scene) -> Reply {
        match scene.aim(self.cursor(scene), direction) {
            Ok(step) => Reply::Play(step.to_string()),
            Err(reason) => self.refuse(reason, scene),
        }
    }

    /// The reason, and the question again.
    fn refuse(&self, mut reason: Refusal, scene: &Scene) -> Reply {
        if let Refusal::Blocked { direction, .. } = &mut reason {
            *direction = as_seen(*direction, self.is_turned);
        }
        let again = if self.picked { self.directions(scene) } else { "Pick one of your pieces.".to_owned() };
        Reply::Say(Message::refusal(format!("{reason}. {}", sentence(again))))
    }

    fn directions(&self, scene: &Scene) -> String {
        let choice = |&(key, direction): &(char, Direction)| {
            let to = scene.aim(self.cursor(scene), as_seen(direction, self.is_turned)).ok()?.to;
            Some(format!("{direction} ({key}) to {to}"))
        };
        let choices: Vec<_> = DIRECTION_KEYS.iter().filter_map(choice).collect();
        format!("which direction? {}", sentence(choices.join(", ")))
    }

    fn point(&mut self, gesture: Gesture, square: Square, scene: &Scene) -> Reply {
        let towards = self.cursor(scene).direction_to(square).filter(|_| self.picked);
        let dragged = std::mem::replace(&mut self.dragging, gesture == Gesture::Drag);
        match (gesture, towards) {
            (Gesture::Press, Some(direction)) if scene.pick(square).is_err() => self.aim(direction, scene),
            (Gesture::Release, Some(direction)) if dragged => self.aim(direction, scene),
            (Gesture::Press, _) => {
                self.go_to(square, scene);
                self.pick(scene)
            }
            (Gesture::Hover, _) if !self.picked => {
                self.go_to(square, scene);
                Reply::Handled
            }
            _ => Reply::Handled,
        }
    }

    fn cycle(&mut self, key: Input, scene: &Scene) {
        let mut movable: Vec<_> = scene.movable().collect();
        movable.sort_by_key(|square| (square.file(), square.rank()));
        if self.is_turned {
            movable.reverse();
        }
        self.go_to(next_after(self.cursor(scene), movable, key), scene);
        self.picked = false;
    }
}

impl Drawing for ChickapigBoard {
    fn size(&self, _view: &dyn AnyView, room: Point) -> Point {
        picture::size(room)
    }

    fn draw(&mut self, canvas: &mut Canvas, stage: &Stage) {
        let (scene, picture) = (scene(stage.view), Picture::new(canvas, self.is_turned));
        picture.draw_field(canvas);
        let sliding = stage.motion.and_then(|(action, progress)| Some((move_of(action)?, progress)));
        let latest = if scene.this_turn().is_empty() { scene.last_turn() } else { scene.this_turn() };
        for step in latest {
            picture.draw_footprint(canvas, step.from);
        }
        let cursor = Some(self.cursor(scene)).filter(|_| stage.live);
        for step in cursor.iter().flat_map(|&from| Direction::ALL.map(|way| scene.aim(from, way))).flatten() {
            picture.draw_preview(canvas, step, self.picked);
        }
        for (square, piece) in
            Square::all().filter_map(|square| Some((square, scene.board().piece_at(square)?)))
        {
            let slide = sliding.filter(|(step, _)| step.from == square);
            let reached = |(step, progress): (Move, f32)| {
                path(step).take((progress * (path(step).count() + 1) as f32) as usize).last()
            };
            let is_movable = stage.live && scene.pick(square).is_ok();
            picture.draw_piece(canvas, slide.and_then(reached).unwrap_or(square), piece, is_movable);
        }
        for mark in stage.marks.iter().rev() {
            if let Some(step) = move_of(&mark.action) {
                picture.draw_mark(canvas, step, &mark.label, scene);
            }
        }
        if let Some(cursor) = cursor {
            picture.draw_cursor(canvas, cursor, self.picked);
        }
    }

    fn text(&mut self, stage: &Stage) -> String {
        let scene = scene(stage.view);
        let board = as_text((52, 19), |canvas| self.draw(canvas, stage));
        let movable: Vec<_> = scene.movable().map(|square| square.to_string()).collect();
        if !stage.live {
            return board;
        }
        format!("{board}\nCursor on {}. Can move: {}.", self.cursor(scene), movable.join(" "))
    }

    fn input(&mut self, input: Input, view: &dyn AnyView) -> Reply {
        let scene = scene(view);
        if input == Input::Char('f') {
            self.is_turned ^= true;
            return Reply::Handled;
        }
        if view.to_move().seat().is_none_or(|mover| view.seat() != Some(mover)) {
            return Reply::Ignored;
        }
        match (input, direction(input).map(|direction| as_seen(direction, self.is_turned))) {
            (_, Some(direction)) if self.picked => return self.aim(direction, scene),
            (_, Some(direction)) => {
                self.go_to(self.cursor(scene).step(direction).unwrap_or(self.cursor(scene)), scene);
            }
            (Input::Char('q') | Input::Enter | Input::Esc, _) if self.picked => self.picked = false,
            (Input::Char('q') | Input::Enter, _) => return self.pick(scene),
            (Input::Tab | Input::BackTab, _) => self.cycle(input, scene),
            (Input::Mouse(gesture, Spot::Cell(file, rank)), _) => {
                let square = Square::new(file as usize, rank as usize);
                return square.map_or(Reply::Ignored, |square| self.point(gesture, square, scene));
            }
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn prompt(&self, view: &dyn AnyView) -> String {
        let scene = scene(view);
        if self.picked {
            return self.directions(scene);
        }
        format!("{} left. Go to a piece in ( ) and press q.", counted(scene.moves_left(), "move"))
    }

    fn buttons(&self, _view: &dyn AnyView) -> Vec<Button> {
        let keys: &[_] = if self.picked {
            &[("w", "Up"), ("a", "Left"), ("s", "Down"), ("d", "Right"), ("q", "Put it down")]
        } else {
            &[("w a s d", "Move the cursor"), ("q", "Pick the piece"), ("Tab", "Next piece"), ("f", "Flip")]
        };
        keys.iter().map(|&(key, label)| Button::new(key, label)).collect()
    }

    fn switches(&self) -> &'static [Switch] {
        &[Switch { key: 'f', word: Some(("flip", "see the board from the other side")) }]
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("w a s d, arrows", "Move the cursor { }; after q, answer with a direction"),
            ("q, Enter", "Pick the piece under the cursor, or put it down"),
            ("Tab", "Go to your next piece"),
            ("f", "Flip the board, to see it from the other player's side"),
            ("Mouse", "Click a piece and then the way it should go, or drag it"),
            ("(O)  +  ~", "A piece that can move; where it would stop; where one has just left"),
        ]
    }

    fn blurb(&self) -> &'static str {
        "Roll the die, and slide your six chickapigs out through the far gate."
    }

    fn badge(&self, seat: Seat, look: Look) -> Span<'static> {
        Span::styled(format!(" {} ", Piece::new(seat, Kind::Chickapig).symbol()), look.player(seat).chip())
    }

    fn status(&self, stage: &Stage, width: usize) -> Vec<Line<'static>> {
        let scene = scene(stage.view);
        let Some(roll) = scene.roll().filter(|_| stage.view.winners().is_none()) else { return Vec::new() };
        let pips = "● ".repeat(scene.moves_left().into()) + &"· ".repeat((roll - scene.moves_left()).into());
        let [pig, bale] =
            [Kind::Chickapig, Kind::Haybale].map(|kind| Piece::new(scene.turn(), kind).symbol());
        let [left, right] = Square::goals(scene.turn());
        let mut lines = vec![
            Line::styled(format!("Roll: {roll}   Moves left: {}", scene.moves_left()), BOLD),
            Line::raw(pips),
            Line::styled(format!("{pig} slides, {bale} steps."), MUTED),
            Line::styled(format!("Stop six {pig} on {left} or {right}."), MUTED),
        ];
        let turns_left = scene.stall() - scene.idle_turns();
        if turns_left <= STALL_WARNING {
            let result = scene.stall_winner().map_or("A draw", |_| "The leader wins");
            lines.extend(prose(
                &format!("{result} in {} unless somebody scores.", counted(turns_left, "turn")),
                width,
                WARNING,
            ));
        }
        lines
    }

    fn follow(&mut self, view: &dyn AnyView) {
        self.picked = false;
        let last = view.history().last_decision();
        if let Some((seat, step)) = last.and_then(|event| Some((event.owner?, move_of(event.text)?))) {
            // A chickapig that has scored is gone, and the cursor finds another.
            self.cursors[seat.index()] = scene(view).board().piece_at(step.to).map(|_| step.to);
        }
    }

    fn point_at(&mut self, action: &str, view: &dyn AnyView) {
        if let Some(step) = move_of(action) {
            self.go_to(step.from, scene(view));
        }
        self.picked = false;
    }

    fn duration(&self, action: &str, _view: &dyn AnyView) -> Duration {
        move_of(action).map_or(Duration::ZERO, |step| LIFT + SLIDE_PER_SQUARE * path(step).count() as u32)
    }

    fn question(&self, view: &dyn AnyView) -> Option<String> {
        self.picked.then(|| self.prompt(view))
    }

    fn takes_keys_by_line(&self) -> bool {
        true
    }
}
