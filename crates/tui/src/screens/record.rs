//! The player's results against each level.

use parlour_sitting::{Holder, Standing, Trend};
use ratatui::text::{Line, Span};

use crate::app::{Context, Next, Screen};
use crate::canvas::{Canvas, Chrome, Message, fitted, page};
use crate::chart::bar;
use crate::input::{Button, Input};
use crate::look::{ACCENT, MUTED};
use crate::words;

pub(super) struct PlayerRecord {
    lines: Vec<Line<'static>>,
    scrolled: usize,
    message: Message,
}

fn line(standing: &Standing) -> Line<'static> {
    let Standing { game, level, wins, draws, losses, helped, strength, .. } = standing;
    let share = (*wins as f64 + *draws as f64 / 2.0) / (wins + draws + losses).max(1) as f64;
    let figures = format!(
        "{} {}{wins:5}{draws:7}{losses:6}{helped:8}  ",
        fitted(words::title(game), 14),
        fitted(level, 9)
    );
    let strength = strength.map_or_else(String::new, |strength| format!("  strength {strength}"));
    if wins + draws + losses == 0 {
        return Line::raw(format!("{figures}{:11}{strength}", ""));
    }
    Line::from(vec![
        Span::raw(figures),
        Span::styled(bar(share, 6), ACCENT),
        Span::raw(format!("{:4.0}%{strength}", 100.0 * share)),
    ])
}

/// The error rate in one game: the latest games' own, the levels' beside them, and what to work on.
fn progress(trend: &Trend) -> impl Iterator<Item = Line<'static>> {
    const SHOWN: usize = 10;
    let latest = &trend.games[trend.games.len().saturating_sub(SHOWN)..];
    let games: Vec<_> = latest.iter().map(|(_, rate)| format!("{rate:.1}")).collect();
    let levels: Vec<_> = trend.levels.iter().map(|(level, rate)| format!("{level} {rate:.1}")).collect();
    let own =
        format!("{} {:.1}; lately {}", fitted(words::title(&trend.game), 14), trend.rate, games.join(" "));
    let levels = (!levels.is_empty()).then(|| format!("Levels: {}", levels.join(", ")));
    let fault = trend
        .commonest
        .as_ref()
        .map(|(theme, count)| format!("Work on: {theme} ({})", words::counted(*count, "fault")));
    let notes = levels
        .into_iter()
        .chain(fault)
        .map(|note| Line::styled(format!("{:15}{}", "", fitted(&note, 62)), MUTED));
    [Line::raw(own)].into_iter().chain(notes)
}

impl PlayerRecord {
    pub(super) fn new(context: &mut Context) -> Self {
        let standings =
            context.library.read(|store| store.standings(&Holder::owner())).unwrap_or_default().rows();
        let heading =
            Line::styled(format!("{:15}{:9}  Won  Drawn  Lost  Helped  Score", "Game", "Against"), MUTED);
        let mut lines = if standings.is_empty() {
            vec![Line::raw("Finish a game against the computer, and it is counted here.")]
        } else {
            [heading].into_iter().chain(standings.iter().map(line)).collect()
        };
        let trends =
            Trend::all(&context.library.read(|store| store.notebook(&Holder::owner())).unwrap_or_default());
        if !trends.is_empty() {
            let heading = "Error rate in reviewed games: the chance to win lost for each decision";
            lines.extend([Line::default(), Line::styled(heading, MUTED)]);
            lines.extend(trends.iter().flat_map(progress));
        }
        let about = || {
            Message::plain("For an even game play 'adaptive': its strength, 0 to 100, follows your results.")
        };
        Self { lines, scrolled: 0, message: context.library.notice().unwrap_or_else(about) }
    }
}

impl Screen for PlayerRecord {
    fn draw(&mut self, canvas: &mut Canvas) {
        let chrome = Chrome {
            title: "Your record",
            message: self.message.clone(),
            keys: &[Button::BACK],
            ..Chrome::default()
        };
        let area = page(canvas.chrome(&chrome), 78);
        self.scrolled = self.scrolled.min(self.lines.len().saturating_sub(area.height.into()));
        canvas.put_lines(area, &self.lines[self.scrolled..]);
    }

    fn input(&mut self, input: Input, _context: &mut Context) -> Next {
        self.scrolled = input.scroll(self.scrolled, self.lines.len()).unwrap_or(self.scrolled);
        if matches!(input, Input::Esc | Input::Enter) { Next::Back } else { Next::Stay }
    }
}
