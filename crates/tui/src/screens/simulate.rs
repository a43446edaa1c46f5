//! Many random games: has the first player an advantage, and how long is a game?

use std::time::Instant;

use parlour_catalog::AnyGame;
use parlour_core::Options;
use parlour_simulation::{Share, Simulation, Statistics};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::new_game::{changed_option, option_row};
use super::showcase;
use crate::app::{Context, Next, Screen};
use crate::board_view::put_section;
use crate::canvas::{Canvas, Chrome, Message, fitted, prose};
use crate::chart::{bar, draw_columns};
use crate::form::{Choice, Form, Row, cycled};
use crate::input::{Button, Input};
use crate::job::Job;
use crate::look::{ACCENT, BOLD, MUTED, PLAIN};

/// The numbers of games on offer, as powers of ten.
const POWERS: std::ops::RangeInclusive<u32> = 2..=9;
const USUAL_POWER: u32 = 3;
const FIRST_OPTION_ROW: usize = 2;

pub(super) struct Simulate {
    game: &'static dyn AnyGame,
    options: Options,
    power: u32,
    form: Form,
    /// Each report is the statistics so far, and whether they are the last.
    job: Option<Job<(Statistics, bool)>>,
    statistics: Option<Statistics>,
    shows_openings: bool,
    problem: Option<Message>,
}

/// A count with its thousands set off.
fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

fn defaults(game: &dyn AnyGame) -> Options {
    Options::default().complete(game.options()).unwrap_or_default()
}

impl Simulate {
    pub(super) fn new(game: &'static dyn AnyGame, context: &Context) -> Self {
        let (options, form) = (defaults(game), Form::default());
        let mut screen = Self {
            game,
            options,
            power: USUAL_POWER,
            form,
            job: None,
            statistics: None,
            shows_openings: false,
            problem: None,
        };
        screen.start(context);
        screen
    }

    fn games(&self) -> u64 {
        10u64.pow(self.power)
    }

    fn start(&mut self, context: &Context) {
        let seed = context.library.seed_or_fresh();
        let simulation = Simulation::new(self.games(), seed).with_threads(context.threads);
        (self.job, self.statistics, self.problem) = (None, None, None);
        match self.game.table(&self.options, seed) {
            Ok(table) => {
                self.job = Some(Job::start(&context.waker, move |job| {
                    (simulation.run(&*table, &job.stop, |so_far| job.report((so_far.clone(), false))), true)
                }));
            }
            Err(conflict) => self.problem = Some(Message::refusal(conflict)),
        }
    }

    fn rows(&self) -> Vec<Row> {
        let game = Row::new("Game", "Every move is chosen at random.").showing(self.game.name());
        let games = Row::new("Games", "More games give a narrower interval.").showing(grouped(self.games()));
        let options = self
            .game
            .options()
            .iter()
            .zip(0..)
            .map(|(spec, index)| option_row(spec, &self.options).apart(index == 0));
        [game, games].into_iter().chain(options).collect()
    }

    fn change(&mut self, row: usize, change: i32) {
        match row.checked_sub(FIRST_OPTION_ROW) {
            Some(index) => self.options = changed_option(&self.options, &self.game.options()[index], change),
            None if row == 0 => {
                let names: Vec<_> = parlour_catalog::games().iter().map(|game| game.name()).collect();
                self.game =
                    parlour_catalog::game(cycled(&names, &self.game.name(), change)).unwrap_or(self.game);
                self.options = defaults(self.game);
            }
            None => {
                self.power = self.power.saturating_add_signed(change).clamp(*POWERS.start(), *POWERS.end());
            }
        }
    }

    fn draw_results(&self, canvas: &mut Canvas, area: Rect, statistics: &Statistics) {
        let width = usize::from(area.width);
        let progress = bar(statistics.games as f64 / self.games() as f64, 12);
        let heading = format!("{} random games ", grouped(statistics.games));
        let mut lines = vec![Line::from(vec![
            Span::styled(heading, BOLD),
            Span::styled(if self.job.is_some() { progress } else { String::new() }, ACCENT),
        ])];
        let outcome = |label: String, Share { share, low, high, .. }: Share| {
            let figure = Span::raw(format!("{label:<7}{:6.2}% ", 100.0 * share));
            let interval = Span::styled(format!(" {:.2} to {:.2}", 100.0 * low, 100.0 * high), MUTED);
            Line::from(vec![figure, Span::styled(bar(share, width - 32), ACCENT), interval])
        };
        lines.extend(
            statistics
                .win_shares
                .iter()
                .zip(1..)
                .map(|(&share, seat)| outcome(format!("Seat {seat}"), share)),
        );
        lines.push(outcome("Draws".to_owned(), statistics.draw_share));
        lines.push(Line::styled(format!("{:>width$}", "95% intervals  "), MUTED));
        lines.extend(prose(statistics.verdict(), width, BOLD));
        let rest = put_section(canvas, area, &lines);
        if self.shows_openings {
            canvas.put_lines(rest, &openings(statistics, rest));
        } else {
            draw_lengths(canvas, rest, statistics);
        }
    }
}

fn draw_lengths(canvas: &mut Canvas, area: Rect, statistics: &Statistics) {
    let Statistics { mean_actions, shortest, longest, .. } = statistics;
    let heading = format!("Length in actions: mean {mean_actions:.1}, {shortest} to {longest}");
    let mut chart = put_section(canvas, area, &prose(&heading, area.width.into(), PLAIN));
    let bars = statistics.histogram(chart.width.into());
    let (thickness, tallest) =
        (usize::from(chart.width) / bars.len(), bars.iter().map(|bar| bar.games).max().unwrap_or(0).max(1));
    (chart.width, chart.height) = ((thickness * bars.len()) as u16, chart.height.saturating_sub(2));
    draw_columns(canvas, chart, |x| (bars[x / thickness].games as f64 / tallest as f64, ACCENT));
    let axis = format!("{shortest:<8}{longest:>0$}", usize::from(chart.width).saturating_sub(8));
    canvas.put((chart.x.into(), chart.bottom().into()), &axis, MUTED);
}

/// The commonest openings that fit, in their own order.
fn openings(statistics: &Statistics, area: Rect) -> Vec<Line<'static>> {
    let mut shown: Vec<_> = statistics.openings.iter().enumerate().collect();
    shown.sort_by_key(|(_, opening)| std::cmp::Reverse(opening.games));
    shown.truncate(usize::from(area.height).saturating_sub(1));
    shown.sort_by_key(|&(place, _)| place);
    let width = (usize::from(area.width) - 7 * (statistics.wins.len() + 1)).min(24);
    let seats: Vec<_> = (1..=statistics.wins.len()).map(|seat| format!(" Seat {seat}")).collect();
    let rows = shown.into_iter().map(|(_, opening)| {
        let share = |&count: &u64| format!("{:6.1}%", 100.0 * count as f64 / opening.games as f64);
        let shares: Vec<_> = opening.wins.iter().chain([&opening.draws]).map(share).collect();
        Line::raw(fitted(&opening.action, width) + &shares.concat())
    });
    [Line::styled(format!("{}{}  Draws", fitted("Opening", width), seats.concat()), MUTED)]
        .into_iter()
        .chain(rows)
        .collect()
}

impl Screen for Simulate {
    fn draw(&mut self, canvas: &mut Canvas) {
        let rows = self.rows();
        let message = self.problem.clone().unwrap_or_else(|| Message::plain(self.form.about(&rows)));
        let run = Button::new("Enter", if self.job.is_some() { "Stop" } else { "Run again" });
        let flip = Button::new("o", if self.shows_openings { "Lengths" } else { "Openings" });
        let (title, keys) = (
            format!("Simulate {}", self.game.title()),
            &[Button::CHOOSE, Button::CHANGE, run, flip, Button::BACK],
        );
        let (form, beside) =
            showcase::split(canvas.chrome(&Chrome { title: &title, message, keys, ..Chrome::default() }));
        self.form.draw(canvas, form, &rows);
        let beside = Rect { x: beside.x + 2, width: beside.width - 3, ..form };
        match &self.statistics {
            Some(statistics) if statistics.games > 0 => self.draw_results(canvas, beside, statistics),
            _ if self.job.is_some() => canvas.put_lines(beside, &[Line::styled("Playing.", MUTED)]),
            _ => {}
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        match (self.form.input(input, self.rows().len()), input) {
            (Some(Choice::Change(row, change)), _) => {
                self.change(row, change);
                self.start(context);
            }
            (_, Input::Enter) if self.job.is_some() => self.job = None,
            (_, Input::Enter) => self.start(context),
            (_, Input::Char('o')) => self.shows_openings ^= true,
            (_, Input::Esc) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn tick(&mut self, _context: &mut Context) -> Option<Instant> {
        let (statistics, is_last) = self.job.as_mut()?.latest()?;
        self.statistics = Some(statistics);
        self.job.take_if(|_| is_last);
        None
    }
}
