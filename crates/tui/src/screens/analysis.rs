//! The analysis board: the best turns of any position, as the player moves for every side.

use std::time::{Duration, Instant};

use parlour_catalog::{AnyGame, AnyTable, Columns, Depth, TriedTurn, what_if};
use parlour_coach::english::whole_percent;
use parlour_coach::{Analysis, RankedTurn};
use parlour_core::{Options, Position};
use ratatui::text::Line;

use super::help::Help;
use crate::Error;
use crate::app::{Context, Next, Screen};
use crate::board_view::{BoardView, put_notes, put_section};
use crate::canvas::{Canvas, Chrome, Message, fitted};
use crate::drawing::{Mark, Reply};
use crate::input::{Button, Input};
use crate::job::{Job, Reporter};
use crate::look::{ACCENT, BOLD, MUTED, PLAIN};
use crate::variations::Variations;
use crate::words;

/// The solver's quick answer comes first. If it is not exact, it goes on for a while.
const SOLVING: [Duration; 2] = [Duration::from_millis(400), Duration::from_secs(20)];
const KEYS: &[(&str, &str)] = &[
    ("c, p", "Show the next of the best turns; play the one that is shown"),
    ("u, f", "One move back or forward; another move starts a variation"),
    ("v", "The next variation"),
    ("Home, End", "The start, the end of this line"),
    ("g", "Another game"),
    ("W9  L4  D", "With best play this column wins in 9 moves, loses in 4, or draws"),
    ("61%", "The chance to win, as an estimate"),
];

/// What is known of the position so far.
#[derive(Clone, Default)]
struct Findings {
    analysis: Option<Analysis>,
    /// Where the solver scores each column.
    columns: Option<Columns>,
    /// How the turn that led here ranks.
    rank: Option<String>,
    is_final: bool,
}

pub(crate) struct AnalysisBoard {
    table: Box<dyn AnyTable>,
    variations: Variations,
    board: BoardView,
    job: Option<Job<Findings>>,
    findings: Findings,
    /// The place of the candidate that is shown.
    shown: usize,
    problem: Option<Message>,
}

fn find(table: &dyn AnyTable, threads: usize, job: &Reporter<Findings>) -> Findings {
    let (view, mut found) = (table.view(table.to_move().seat()), Findings::default());
    let solve = |limit| parlour_catalog::columns(&*view, limit, &job.stop).ok();
    for depth in Depth::ALL {
        if job.stop.is_raised() || found.analysis.as_ref().is_some_and(|analysis| analysis.exact) {
            break;
        }
        let request = parlour_coach::Request { threads, ..depth.request() };
        found.analysis = parlour_catalog::analyse(&*view, &request, &job.stop).ok();
        job.report(found.clone());
        if depth == Depth::Glance {
            found.columns = solve(SOLVING[0]);
            job.report(found.clone());
            found.rank = TriedTurn::last_at(table).and_then(|turn| turn.rank(&job.stop).ok());
            job.report(found.clone());
        }
    }
    if found.columns.as_ref().is_some_and(|columns| !columns.exact) {
        found.columns = solve(SOLVING[1]);
    }
    Findings { is_final: true, ..found }
}

impl AnalysisBoard {
    /// At the start of `game`, after a deal if it has secrets.
    pub(crate) fn of_game(game: &dyn AnyGame, options: &Options, context: &Context) -> Result<Self, Error> {
        let mut table = game.table(options, context.library.seed_or_fresh())?;
        if game.traits().hides_things {
            table.settle();
        }
        Self::at(&*table, context)
    }

    /// At the position of `table`, as the seat to move sees it.
    pub(crate) fn at(table: &dyn AnyTable, context: &Context) -> Result<Self, Error> {
        let (game, view) = (parlour_catalog::game(table.game_name())?, table.view(table.to_move().seat()));
        let mut variations = Variations::new();
        // Where nothing is hidden, the way here can be stepped through too.
        let position = if table.traits().hides_things {
            Some(Position::of(&view.to_json()))
        } else {
            view.history().events().for_each(|event| variations.play(event.text));
            table.position().cloned()
        };
        let table = what_if(game, table.options(), position.as_ref())?;
        let board = BoardView::new(game.name(), words::names(&[], table.seats()), table.view(None));
        let findings = Findings::default();
        let mut screen = Self { table, variations, board, job: None, findings, shown: 0, problem: None };
        screen.follow(context)?;
        Ok(screen)
    }

    /// Brings the board and the analysis to the place in the variations.
    fn follow(&mut self, context: &Context) -> Result<(), Error> {
        let (played, shown) = (self.variations.played(), self.board.view().history());
        let is_one_on = played
            .split_last()
            .is_some_and(|(_, before)| shown.events().map(|event| event.text).eq(before.iter().copied()));
        self.table.rewind(0);
        for action in played {
            self.table.apply_all(action)?;
            self.table.settle();
        }
        let view = self.table.view(self.table.to_move().seat());
        if is_one_on {
            self.board.advance(view, context);
        } else {
            self.board.show(view);
        }
        (self.job, self.findings, self.shown) = (None, Findings::default(), 0);
        let (table, threads) = (self.table.clone(), context.threads);
        self.job = Some(Job::start(&context.waker, move |job| find(&*table, threads, job)));
        Ok(())
    }

    /// Plays a line of actions, up to one that is refused.
    fn play(&mut self, line: &str) -> Result<(), parlour_core::PlayError> {
        for action in self.table.split(line) {
            let ply = self.table.open_history().len();
            self.table.apply(action)?;
            self.table.open_history().since(ply).for_each(|event| self.variations.play(event.text));
            self.table.settle();
        }
        Ok(())
    }

    fn candidates(&self) -> &[RankedTurn] {
        self.findings.analysis.as_ref().map_or(&[], |analysis| &analysis.candidates)
    }

    fn marks(&self) -> Vec<Mark> {
        let Some(solved) = &self.findings.columns else {
            return self
                .candidates()
                .get(self.shown)
                .map_or_else(Vec::new, |turn| Mark::steps(&turn.actions));
        };
        let marks = solved.columns.iter().map(|column| Mark {
            action: column.column.to_string(),
            label: column.label.clone(),
            recommended: column.best,
        });
        marks.collect()
    }

    fn ranking(&self, width: usize) -> Vec<Line<'static>> {
        let line = |(place, turn): (usize, &RankedTurn)| {
            let points = if turn.points > 0 { format!("+{} ", turn.points) } else { String::new() };
            let (pointer, style) = if place == self.shown { ("▸", ACCENT) } else { (" ", PLAIN) };
            let text = format!(
                "{pointer}{:>3}% {points}{}",
                whole_percent(turn.chance),
                words::listed(&turn.actions)
            );
            Line::styled(fitted(&text, width), style)
        };
        self.candidates().iter().enumerate().map(line).collect()
    }

    fn notes(&self) -> Vec<Message> {
        let (played, to_come) = (self.variations.played().join(" "), self.variations.to_come().join(" "));
        let reason = self.candidates().get(self.shown).map(|turn| turn.reason.clone());
        let notes = [
            ("", reason.filter(|_| self.findings.columns.is_none()).unwrap_or_default(), PLAIN),
            ("Moves: ", played, BOLD),
            ("Then: ", to_come, MUTED),
            ("Variations: ", self.variations.alternatives().join(", "), MUTED),
        ];
        let notes = notes.into_iter().filter(|(_, text, _)| !text.is_empty());
        notes.map(|(title, text, style)| Message::new(format!("{title}{text}"), style)).collect()
    }

    fn message(&self) -> Message {
        let solved = self.findings.columns.as_ref().map(|columns| columns.words.clone());
        let outlook = solved.unwrap_or_else(|| words::sentence(self.board.prompt()));
        let news = self.findings.rank.iter().map(String::as_str).chain([&*outlook]).collect::<Vec<_>>();
        let typing = self.board.is_typing().then(|| Message::plain(words::capitalised(&self.board.prompt())));
        self.problem
            .clone()
            .or(typing)
            .or_else(|| self.board.result())
            .unwrap_or_else(|| Message::plain(news.join(" ")))
    }

    fn next_game(&self, context: &Context) -> Result<Next, Error> {
        let names: Vec<_> = parlour_catalog::games().iter().map(|game| game.name()).collect();
        let game = parlour_catalog::game(crate::form::cycled(&names, &self.table.game_name(), 1))?;
        Ok(Next::Replace(Box::new(Self::of_game(game, &Options::default(), context)?)))
    }
}

impl Screen for AnalysisBoard {
    fn draw(&mut self, canvas: &mut Canvas) {
        self.board.marks = if self.board.is_moving() { Vec::new() } else { self.marks() };
        let has_candidates = !self.candidates().is_empty();
        let keys = &Button::offered([
            (has_candidates, Button::new("c", "Next best")),
            (has_candidates, Button::new("p", "Play it")),
            (true, Button::new("u", "Back")),
            (true, Button::new("f", "Forward")),
            (!self.variations.alternatives().is_empty(), Button::new("v", "Variation")),
            (self.variations.alternatives().is_empty(), Button::new("g", "Game")),
            (true, Button::HELP),
            (true, Button::LEAVE),
        ]);
        let (message, upper_keys) = (self.board.reword(&self.message(), canvas.look), &self.board.buttons());
        let corner = if self.job.is_some() { "thinking" } else { "" };
        let area = canvas.chrome(&Chrome { title: "Analysis board", corner, message, upper_keys, keys });
        let panel = self.board.draw_with_scores(canvas, area, true);
        let panel = put_section(canvas, panel, &self.ranking(panel.width.into()));
        let notes: Vec<_> = self.notes().iter().map(|note| self.board.reword(note, canvas.look)).collect();
        let panel = put_notes(canvas, panel, &notes);
        self.board.draw_status(canvas, panel);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if !input.is_passive() {
            self.problem = None;
            self.board.finish_motion();
        }
        let mut played = Ok(());
        match (self.board.input(input), input) {
            (Reply::Play(line), _) => played = self.play(&line),
            (Reply::Say(message), _) => {
                self.problem = Some(message);
                return Next::Stay;
            }
            (Reply::Handled, _) => return Next::Stay,
            (_, Input::Char('p')) if let Some(turn) = self.candidates().get(self.shown) => {
                played = self.play(&turn.actions.join(" "));
            }
            (_, Input::Char('c')) => {
                self.shown = (self.shown + 1) % self.candidates().len().max(1);
                return Next::Stay;
            }
            (_, Input::Char('u') | Input::Backspace | Input::Wheel(..0)) => self.variations.back(),
            (_, Input::Char('f') | Input::Wheel(_)) => self.variations.forward(),
            (_, Input::Char('v')) => self.variations.next_variation(),
            (_, Input::Char('g')) => return Next::or_tell(self.next_game(context), &mut self.problem),
            (_, Input::Home) => self.variations.go_to_start(),
            (_, Input::End) => self.variations.go_to_end(),
            (_, Input::Char('?')) => {
                return Next::open(Help::new(self.table.game_name(), &[self.board.drawing().keys(), KEYS]));
            }
            (_, Input::Esc) => return Next::Back,
            _ => return Next::Stay,
        }
        let is_unchanged =
            played.is_err() && self.table.open_history().len() == self.board.view().history().len();
        let followed = if is_unchanged { Ok(()) } else { self.follow(context) };
        self.problem = played.err().map(Message::refusal).or(followed.err().map(Message::refusal));
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        if let Some(findings) = self.job.as_mut().and_then(Job::latest) {
            self.job.take_if(|_| findings.is_final);
            self.findings = findings;
        }
        self.board.tick(context.now)
    }

    fn is_typing(&self) -> bool {
        self.board.is_typing()
    }
}
