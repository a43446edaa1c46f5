//! A game being played.

use std::time::{Duration, Instant};

use parlour_catalog::Forfeit;
use parlour_coach::{CoachError, Hint};
use parlour_sitting::{Command, Takeback};

use super::colours::Colours;
use super::help::Help;
use super::review::ReviewScreen;
use crate::app::{Context, Next, Screen};
use crate::board_view::BoardView;
use crate::canvas::{Canvas, Chrome, Message};
use crate::drawing::Reply;
use crate::input::{Button, Input};
use crate::job::Job;
use crate::look::{ACCENT, GOOD, MUTED, WARNING};
use crate::session::{Outdated, Question, Session};
use crate::{Error, words};

/// The rest between actions that nobody at the keys has made, so that each can be seen.
const PACE: Duration = Duration::from_millis(350);

/// Lifts the curtain. It has no other use in a game, so nobody presses it out of habit.
const SHOW_TILES: Button = Button::new("t", "Show my tiles");

const KEYS: &[(&str, &str)] = &[
    ("h", "A hint, with its reason; the cursor goes to it"),
    ("u, Backspace", "Retract: go back to your last decision, or ask those at other screens"),
    ("r", "Random play: random moves for every seat, until any key"),
    ("g", "Give up: resign, leave your seat to a computer, or call off a game that has not begun"),
    ("n", "Reset: a new game with the same players. After the end, a rematch"),
    ("v", "Review the game, once it is over"),
    ("c", "Choose colours"),
    ("Esc", "Leave; every move is saved already"),
    ("Ctrl-C", "Quit"),
];

enum Thought {
    Running(Job<Result<String, Forfeit>>),
    Ready(Result<String, Forfeit>),
}

#[derive(PartialEq, Eq)]
enum Mode {
    /// Nothing has been stored yet, so that the first frame need not wait for the disk.
    Opening,
    Playing,
    RandomPlay,
    /// This key says yes, and any other says no.
    Confirming(Question, char),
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
    has_warned: bool,
}

impl Play {
    pub(crate) fn new(mut session: Session) -> Self {
        session.take_outdated();
        Self {
            thought: None,
            hint: None,
            hint_reason: String::new(),
            board: BoardView::of(&session),
            session,
            mode: Mode::Opening,
            rested: None,
            message: None,
            has_warned: false,
        }
    }

    pub(crate) fn open(session: Session) -> Next {
        Next::open(Self::new(session))
    }

    /// Whether the person at the keys is to move, and sees the position to move in.
    fn is_live(&self) -> bool {
        let is_free = self.mode != Mode::RandomPlay && !self.board.is_moving();
        is_free && self.session.person_to_move().is_some() && self.session.state().you.curtain.is_none()
    }

    /// Brings the screen up to the session, after an attempt to change it.
    fn follow(&mut self, attempt: Result<(), Error>, context: &Context) {
        if let Err(error) = attempt {
            self.message = Some(Message::refusal(error));
            if self.mode == Mode::RandomPlay {
                self.mode = Mode::Playing;
            }
        }
        self.board.set_players(self.session.prompts());
        match self.session.take_outdated() {
            Outdated::Nothing => return,
            Outdated::Position => self.board.advance(self.session.view(), context),
            Outdated::Game => (self.board, self.mode) = (BoardView::of(&self.session), Mode::Opening),
        }
        (self.thought, self.hint, self.rested) = (None, None, None);
        self.hint_reason.clear();
    }

    fn apply(&mut self, command: Command, context: &mut Context) {
        let attempt = self.session.apply(command, &mut context.library);
        self.follow(attempt, context);
    }

    /// Makes the next action that nobody at the keys makes, if it is time. Gives when it will be.
    fn drive(&mut self, context: &mut Context) -> Option<Instant> {
        let pace = if context.look.taste.animate { PACE } else { PACE / 2 };
        let due = *self.rested.get_or_insert(context.now) + pace;
        let is_ready = self.is_random_turn() || matches!(self.thought, Some(Thought::Ready(_)));
        if !is_ready || context.now < due {
            return is_ready.then_some(due);
        }
        let attempt = match self.thought.take() {
            Some(Thought::Ready(answer)) => self.session.answer(answer, &mut context.library),
            _ => self.session.play_randomly(&mut context.library),
        };
        self.rested = None;
        self.follow(attempt, context);
        Some(context.now)
    }

    fn is_random_turn(&self) -> bool {
        self.mode == Mode::RandomPlay
            && (self.session.person_to_move().is_some() || self.session.computers_play_randomly())
    }

    fn think(&mut self, context: &Context) {
        let is_random_turn = self.is_random_turn();
        match &mut self.thought {
            Some(Thought::Running(job)) => {
                if let Some(answer) = job.latest() {
                    self.thought = Some(Thought::Ready(answer));
                }
            }
            None if !is_random_turn => {
                let job =
                    self.session.thought().map(|think| Job::start(&context.waker, |job| think(&job.stop)));
                self.thought = job.map(Thought::Running);
            }
            _ => {}
        }
    }

    fn ask_for_hint(&mut self, context: &mut Context) {
        let hint = self.session.hint(&mut context.library);
        let attempt = hint.map(|hint| self.hint = Some(Job::start(&context.waker, |job| hint(&job.stop))));
        self.follow(attempt, context);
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
        let prompts = self.session.prompts();
        let mover = self
            .board
            .view()
            .to_move()
            .seat()
            .or(self.session.state().entering)
            .map_or("", |seat| self.board.name(seat));
        let ending = prompts.ending().filter(|_| !self.board.is_moving());
        let request = prompts.request().map(|request| Message::new(request.text, WARNING));
        let news = self
            .message
            .clone()
            .or(request)
            .or_else(|| prompts.reply().map(|text| Message::new(text, WARNING)));
        match (&self.mode, ending, news) {
            (Mode::Confirming(question, key), ..) => {
                Message::new(format!("{} Press {key} for yes, or Esc.", question.text), WARNING)
            }
            (_, Some(ending), Some(news)) => Message::new(format!("{ending} {}", news.text), news.style),
            (_, Some(ending), None) => Message::new(ending, GOOD),
            (_, None, Some(news)) => news,
            (Mode::RandomPlay, ..) => Message::new("Random play. Press any key to stop.", ACCENT),
            _ if self.board.is_moving() => Message::new(format!("{mover} moves."), MUTED),
            _ if self.hint.is_some() => Message::new("Looking for a hint.", MUTED),
            _ if self.is_live() => Message::plain(format!("{mover}: {}", self.board.prompt())),
            _ if self.session.state().you.curtain.is_some() => {
                Message::new(format!("{mover}'s turn. When nobody else is looking, press t."), ACCENT)
            }
            _ => Message::new(prompts.wait(), MUTED),
        }
    }

    fn table_buttons(&self) -> Vec<Button> {
        let (state, is_over) = (self.session.state(), self.session.is_over());
        let you = &state.you;
        if let Some(request) = self.session.prompts().request() {
            return Button::offered([
                (request.yes.is_some(), Button::new("y", "Yes")),
                (
                    request.no.is_some(),
                    Button::new("n", if request.yes.is_some() { "No" } else { "Withdraw" }),
                ),
                (true, Button::HELP),
                (true, Button::LEAVE),
            ]);
        }
        let give_up = match self.session.giving_up().and_then(|question| question.yes) {
            Some(Command::CallOff) => "Call off",
            Some(Command::Leave { .. }) => "Give up",
            _ => "Resign",
        };
        let plays = !is_over && !you.seats.is_empty();
        Button::offered([
            (plays && state.settings.hints, Button::new("h", "Hint")),
            (is_over && !state.called_off, Button::new("v", "Review")),
            (
                you.takeback.is_some(),
                Button::new("u", if you.takeback == Some(Takeback::Turn) { "Take back" } else { "Retract" }),
            ),
            (
                !is_over && you.alone && state.real_table.is_none(),
                Button::new("r", if self.mode == Mode::RandomPlay { "Stop" } else { "Random play" }),
            ),
            (is_over || you.alone, Button::new("n", if is_over { "Play again" } else { "Reset" })),
            (plays || you.call_off, Button::new("g", give_up)),
            (self.session.prompts().handing_over().is_some(), Button::new("o", "Hand over")),
            (is_over, Button::new("c", "Colours")),
            (true, Button::HELP),
            (true, Button::LEAVE),
        ])
    }

    /// Whether the board took the input.
    fn board_input(&mut self, input: Input, context: &mut Context) -> bool {
        if self.session.state().you.curtain.is_some() && Some(input) == SHOW_TILES.input() {
            self.session.lift_curtain(context.library.now());
            self.follow(Ok(()), context);
            return true;
        }
        match self.board.input(input) {
            Reply::Ignored => return false,
            Reply::Play(line) if self.is_live() => {
                for action in self.session.sitting().table().split(&line) {
                    if self.message.is_none() {
                        self.apply(Command::act(action), context);
                    }
                }
            }
            Reply::Say(message) if self.is_live() => self.message = Some(message),
            _ => {}
        }
        true
    }

    fn confirm(&mut self, question: Option<Question>, key: char) {
        self.mode = question.map_or(Mode::Playing, |question| Mode::Confirming(question, key));
    }

    fn table_input(&mut self, input: Input, context: &mut Context) -> Next {
        let (is_over, is_alone) = (self.session.is_over(), self.session.state().you.alone);
        let (yes, no) =
            self.session.prompts().request().map_or((None, None), |request| (request.yes, request.no));
        match input {
            Input::Char('y') if let Some(yes) = yes => self.apply(yes, context),
            Input::Char('n') if let Some(no) = no => self.apply(no, context),
            Input::Char('u') | Input::Backspace => self.apply(Command::TakeBack, context),
            Input::Char('h') if self.session.state().you.curtain.is_none() => self.ask_for_hint(context),
            Input::Char('g') => self.confirm(self.session.giving_up(), 'y'),
            Input::Char('o') => self.confirm(self.session.prompts().handing_over(), 'y'),
            Input::Char('n') if is_over => self.apply(Command::OfferRematch, context),
            Input::Char('n' | 'r') if !is_alone => {
                self.message = Some(Message::plain("That is only for a game with nobody at another screen."));
            }
            Input::Char('n') => {
                let question = Question::whether("Begin a new game? This one is kept.", Command::Reset);
                self.confirm(Some(question), 'n');
            }
            Input::Char('r') if !is_over && self.session.state().real_table.is_none() => {
                self.mode = Mode::RandomPlay;
            }
            Input::Char('v') if is_over => {
                let review = ReviewScreen::new(
                    self.session.sitting().record(),
                    self.session.state().you.seats.first().copied(),
                    self.session.student(),
                    Self::open,
                    context,
                );
                return Next::or_tell(review.map(Next::open), &mut self.message);
            }
            Input::Char('v') => {
                self.message = Some(Message::plain("The review opens once the game is over."));
            }
            Input::Char('c') => return Next::open(Colours::new()),
            Input::Char('?') => {
                return Next::open(Help::new(
                    self.session.state().game,
                    &[self.board.drawing().keys(), KEYS],
                ));
            }
            Input::Esc => return Next::Back,
            _ => {}
        }
        Next::Stay
    }
}

impl Screen for Play {
    fn draw(&mut self, canvas: &mut Canvas) {
        let upper_keys = &match self.session.state().you.curtain {
            _ if self.is_live() => self.board.buttons(),
            Some(_) if self.mode != Mode::RandomPlay => vec![SHOW_TILES],
            _ => Vec::new(),
        };
        let saved_as = if self.has_warned {
            Some("NOT SAVED".to_owned())
        } else {
            self.session.id().map(|id| format!("game {id}"))
        };
        let corner =
            &saved_as.into_iter().chain(self.session.prompts().remarks()).collect::<Vec<_>>().join(", ");
        let (title, message) =
            (words::title(self.session.state().game), self.board.reword(&self.prompt(), canvas.look));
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
        match std::mem::replace(&mut self.mode, Mode::Playing) {
            Mode::Confirming(Question { yes: Some(yes), .. }, key) if input == Input::Char(key) => {
                self.apply(yes, context);
            }
            Mode::Confirming(..) => {}
            Mode::RandomPlay if !self.session.is_over() => {}
            _ if self.board_input(input, context) => {}
            _ => return self.table_input(input, context),
        }
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        if self.mode == Mode::Opening {
            self.session.save(&mut context.library);
            self.mode = Mode::Playing;
        }
        let attempt = self.session.refresh(&mut context.library);
        self.follow(attempt.map(drop), context);
        if self.session.is_over() {
            self.mode = Mode::Playing;
        }
        self.think(context);
        self.collect_hint();
        let due = self.board.tick(context.now).or_else(|| self.drive(context));
        self.collect_notices(context);
        due
    }

    fn is_typing(&self) -> bool {
        self.board.is_typing()
    }

    fn watches(&self) -> bool {
        self.session.id().is_some() || self.session.state().clocks.is_some()
    }

    fn runs_on(&self) -> bool {
        self.session.state().clocks.is_some() && !self.session.is_over()
    }

    fn close(&mut self, context: &mut Context) -> Option<String> {
        self.session.close(&mut context.library)
    }
}
