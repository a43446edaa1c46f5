//! A game being played.

use std::time::{Duration, Instant};

use parlour_catalog::Forfeit;
use parlour_coach::{CoachError, Hint};

use super::colours::Colours;
use super::help::Help;
use super::review::ReviewScreen;
use crate::app::{Context, Next, Screen};
use crate::board_view::BoardView;
use crate::canvas::{Canvas, Chrome, Message};
use crate::drawing::Reply;
use crate::input::{Button, Input};
use crate::job::Job;
use crate::look::{ACCENT, MUTED, WARNING};
use crate::session::Session;
use crate::words;

/// The rest between actions that nobody at the keys has made, so that each can be seen.
const PACE: Duration = Duration::from_millis(350);

/// An Enter this soon after the one that ended a turn is a bounce, and lifts no curtain.
const BOUNCE: Duration = Duration::from_millis(500);

const KEYS: &[(&str, &str)] = &[
    ("h", "A hint, with its reason; the cursor goes to it"),
    ("u, Backspace", "Retract: go back to your last decision, as often as you like"),
    ("r", "Random play: random moves for every seat, until any key"),
    ("n", "Reset: a new game with the same players"),
    ("v", "Review the game, once it is over"),
    ("c", "Choose colours"),
    ("Esc", "Leave; every move is saved already"),
    ("Ctrl-C", "Quit"),
];

enum Thought {
    Running(Job<Result<String, Forfeit>>),
    Ready(Result<String, Forfeit>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Nothing has been stored yet, so that the first frame need not wait for the disk.
    Opening,
    Playing,
    RandomPlay,
    ConfirmingReset,
}

pub(crate) struct Play {
    // Dropped first, so that a computer has stopped thinking before its session ends.
    thought: Option<Thought>,
    hint: Option<Job<Result<Hint, CoachError>>>,
    hint_reason: String,
    session: Session,
    board: BoardView,
    mode: Mode,
    /// When the board last came to rest.
    rested: Option<Instant>,
    /// What stands in place of the prompt until the next key.
    message: Option<Message>,
    /// When Enter was pressed, if it was the last key.
    entered: Option<Instant>,
    has_warned: bool,
}

impl Play {
    pub(crate) fn new(session: Session) -> Self {
        let board = BoardView::of(&session);
        Self {
            thought: None,
            hint: None,
            hint_reason: String::new(),
            session,
            board,
            mode: Mode::Opening,
            rested: None,
            message: None,
            entered: None,
            has_warned: false,
        }
    }

    /// Whether the person at the keys is to move, and sees the position to move in.
    fn is_live(&self) -> bool {
        let is_free = self.mode != Mode::RandomPlay && !self.board.is_moving();
        is_free && self.session.person_to_move().is_some() && self.session.curtain().is_none()
    }

    fn advance(&mut self, context: &Context) {
        self.board.advance(self.session.view(), context);
        (self.rested, self.hint) = (None, None);
        self.hint_reason.clear();
    }

    fn play(&mut self, action: &str, context: &mut Context) {
        match self.session.play(action, &mut context.library) {
            Ok(()) => self.advance(context),
            Err(reason) => self.message = Some(Message::refusal(reason)),
        }
    }

    fn retract(&mut self, context: &mut Context) {
        match self.session.retraction(self.board.is_provisional()) {
            Ok(length) => {
                (self.thought, self.hint) = (None, None);
                self.session.rewind(length, &mut context.library);
                self.board.show(self.session.view());
            }
            Err(reason) => self.message = Some(Message::refusal(reason)),
        }
    }

    fn reset(&mut self, context: &mut Context) {
        (self.thought, self.hint) = (None, None);
        match self.session.reset(context.seed.is_some(), &mut context.library) {
            Ok(()) => {
                self.board = BoardView::of(&self.session);
                (self.mode, self.rested) = (Mode::Opening, None);
            }
            Err(error) => self.message = Some(Message::refusal(error)),
        }
    }

    fn begin_random_play(&mut self) {
        if self.thought.take().is_some() {
            self.session.restart_programs();
        }
        self.mode = Mode::RandomPlay;
    }

    /// Makes the next action that nobody at the keys makes, if it is time. Gives when it will be.
    fn drive(&mut self, context: &mut Context) -> Option<Instant> {
        let pace = if context.look.taste.animate { PACE } else { PACE / 2 };
        let due = *self.rested.get_or_insert(context.now) + pace;
        let is_ready = self.mode == Mode::RandomPlay || matches!(self.thought, Some(Thought::Ready(_)));
        if !is_ready || context.now < due {
            return is_ready.then_some(due);
        }
        match (self.thought.take(), self.session.random_action()) {
            (Some(Thought::Ready(answer)), _) => {
                self.session.answer(answer, &mut context.library);
                self.advance(context);
            }
            (_, Some(action)) => self.play(&action, context),
            (_, None) => self.mode = Mode::Playing,
        }
        Some(context.now)
    }

    fn think(&mut self, context: &Context) {
        match &mut self.thought {
            Some(Thought::Running(job)) => {
                if let Some(answer) = job.latest() {
                    self.thought = Some(Thought::Ready(answer));
                }
            }
            None if self.mode != Mode::RandomPlay => {
                let job =
                    self.session.thought().map(|think| Job::start(&context.waker, |job| think(&job.stop)));
                self.thought = job.map(Thought::Running);
            }
            _ => {}
        }
    }

    fn ask_for_hint(&mut self, context: &Context) {
        match self.session.hint() {
            Ok(hint) => self.hint = Some(Job::start(&context.waker, |job| hint(&job.stop))),
            Err(reason) => self.message = Some(Message::refusal(reason)),
        }
    }

    fn collect_hint(&mut self) {
        let Some(hint) = self.hint.as_mut().and_then(Job::latest) else { return };
        self.hint = None;
        match hint {
            Ok(hint) => {
                self.board.suggest(&hint.actions);
                self.hint_reason = hint.reason;
            }
            Err(error) => self.message = Some(Message::refusal(error)),
        }
    }

    fn collect_notices(&mut self, context: &Context) {
        let mut notices = self.session.take_notices();
        let warning = context.library.warning().filter(|_| !self.session.is_saved());
        if !std::mem::replace(&mut self.has_warned, warning.is_some()) {
            notices.extend(warning.map(words::sentence));
        }
        if !notices.is_empty() {
            self.message = Some(Message::new(notices.join(" "), WARNING));
        }
    }

    fn prompt(&self) -> Message {
        let Some(mover) = self.board.view().to_move().seat() else {
            return self.board.result().unwrap_or_default();
        };
        let name = self.board.name(mover);
        match self.mode {
            Mode::ConfirmingReset => {
                Message::new("Press n again for a new game. This one stays under Past games.", WARNING)
            }
            Mode::RandomPlay => Message::new("Random play. Press any key to stop.", ACCENT),
            _ if self.board.is_moving() => Message::new(format!("{name} moves."), MUTED),
            _ if self.hint.is_some() => Message::new("Looking for a hint.", MUTED),
            _ if self.is_live() => Message::plain(format!("{name}: {}", self.board.prompt())),
            _ if self.session.curtain().is_some() => {
                Message::new(format!("{name}'s turn. When nobody else is looking, press Enter."), ACCENT)
            }
            _ => Message::new(format!("{name} is thinking."), MUTED),
        }
    }

    fn table_buttons(&self) -> Vec<Button> {
        let is_running = self.board.view().winners().is_none();
        let (is_provisional, has_people) =
            (self.is_live() && self.board.is_provisional(), self.session.has_people());
        Button::offered([
            (has_people && is_running && self.session.rules().hints, Button::new("h", "Hint")),
            (!is_running, Button::new("v", "Review")),
            (is_provisional, Button::new("u", "Take back")),
            (has_people && self.session.rules().retract && !is_provisional, Button::new("u", "Retract")),
            (
                is_running,
                Button::new("r", if self.mode == Mode::RandomPlay { "Stop" } else { "Random play" }),
            ),
            (true, Button::new("n", if is_running { "Reset" } else { "Play again" })),
            (true, Button::new("c", "Colours")),
            (true, Button::HELP),
            (true, Button::LEAVE),
        ])
    }

    /// Whether the board took the input.
    fn board_input(&mut self, input: Input, context: &mut Context) -> bool {
        if self.session.curtain().is_some() && input == Input::Enter {
            self.entered =
                self.entered.filter(|&entered| context.now < entered + BOUNCE).map(|_| context.now);
            if self.entered.is_none() {
                self.session.lift_curtain();
                self.board.show(self.session.view());
            }
            return true;
        }
        if !input.is_passive() {
            self.entered = (input == Input::Enter).then_some(context.now);
        }
        match self.board.input(input) {
            Reply::Ignored => return false,
            Reply::Play(action) if self.is_live() => self.play(&action, context),
            Reply::Say(message) if self.is_live() => self.message = Some(message),
            _ => {}
        }
        true
    }
}

impl Screen for Play {
    fn draw(&mut self, canvas: &mut Canvas) {
        let upper_keys = &match self.session.curtain() {
            _ if self.is_live() => self.board.buttons(),
            Some(_) if self.mode != Mode::RandomPlay => vec![Button::new("Enter", "Show my tiles")],
            _ => Vec::new(),
        };
        let saved_as = self.session.id().map(|id| format!("game {id}")).unwrap_or_default();
        let corner = if self.has_warned { "NOT SAVED" } else { &saved_as };
        let message = match (self.message.clone(), self.board.result()) {
            (Some(message), Some(result)) => {
                Message::new(format!("{} {}", result.text, message.text), message.style)
            }
            (message, _) => message.unwrap_or_else(|| self.prompt()),
        };
        let title = words::title(self.session.table().game_name());
        let area = canvas.chrome(&Chrome { title, corner, message, upper_keys, keys: &self.table_buttons() });
        let live = self.is_live();
        if self.board.plan().is_empty() {
            return self.board.draw(canvas, area, live);
        }
        let actions = Message::new(format!("Hint: {}", words::listed(self.board.plan())), ACCENT);
        self.board.draw_with_notes(canvas, area, live, &[actions, Message::plain(&self.hint_reason)]);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if input.is_passive() {
            if !self.board.is_moving() {
                self.board_input(input, context);
            }
            return Next::Stay;
        }
        self.message = None;
        self.board.finish_motion();
        let is_running = self.session.mover().is_some();
        match (std::mem::replace(&mut self.mode, Mode::Playing), input) {
            (Mode::ConfirmingReset, Input::Char('n')) => self.reset(context),
            (Mode::RandomPlay, _) if is_running => {}
            (Mode::ConfirmingReset, Input::Esc) => {}
            _ if self.board_input(input, context) => {}
            (_, Input::Char('u') | Input::Backspace) => self.retract(context),
            (_, Input::Char('h')) if self.is_live() => self.ask_for_hint(context),
            (_, Input::Char('v')) if !is_running => {
                return Next::or_tell(
                    ReviewScreen::new(self.session.record(), context).map(Next::open),
                    &mut self.message,
                );
            }
            (_, Input::Char('v')) => {
                self.message = Some(Message::plain("The review opens once the game is over."));
            }
            (_, Input::Char('r')) if is_running => self.begin_random_play(),
            (_, Input::Char('n')) if is_running => self.mode = Mode::ConfirmingReset,
            (_, Input::Char('n')) => self.reset(context),
            (_, Input::Char('c')) => return Next::open(Colours::new()),
            (_, Input::Char('?')) => {
                return Next::open(Help::new(
                    self.session.table().game_name(),
                    &[self.board.drawing().keys(), KEYS],
                ));
            }
            (_, Input::Esc) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        if self.mode == Mode::Opening {
            self.session.save(&mut context.library);
            self.mode = Mode::Playing;
        }
        self.think(context);
        self.collect_hint();
        let due = self.board.tick(context.now).or_else(|| self.drive(context));
        self.collect_notices(context);
        due
    }

    fn parting(&self) -> Option<String> {
        self.session.parting()
    }
}
