//! What a person keeps of their reviewed games: how well they played, and their worst turns to try again.

use std::collections::BTreeMap;

use parlour_core::{Options, Position};
use serde::{Deserialize, Serialize};

use crate::clock::Millis;

const DAY: Millis = 86_400_000;
/// How long a mistake rests after a miss, and after each success in a row. One more success solves it.
const RESTS: [Millis; 3] = [DAY, 2 * DAY, 7 * DAY];

/// One person's part in a reviewed game. It outlives the game. This is a stored format: add only fields
/// with defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct NotebookPage {
    /// The game's [id](parlour_core::Record::id). A notebook has one page for each.
    pub id: String,
    /// The game's name in the catalog.
    pub game: String,
    /// The game's options.
    pub options: Options,
    /// When the game ended.
    pub played_ms: Millis,
    /// When this page was last written. Of two copies, the later holds.
    pub updated_ms: Millis,
    /// How the person played.
    pub errors: Errors,
    /// How each built-in level at the table played.
    pub levels: BTreeMap<String, Errors>,
    /// The kind of each of the person's faults.
    pub themes: Vec<String>,
    /// The worst of those.
    pub mistakes: Vec<Mistake>,
}

/// The chance to win that was given away, and in how many decisions that had a choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "the type explains them")]
pub struct Errors {
    pub lost: f64,
    pub choices: u32,
}

/// A turn that went wrong, as a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Mistake {
    /// The turn's number in its game.
    pub turn: usize,
    /// What the person could see before it.
    pub position: Position,
    /// What they played.
    pub played: Vec<String>,
    /// What they might have played.
    pub better: Vec<String>,
    /// Why that is better.
    pub reason: String,
    /// How many times in a row it has been put right at the first try.
    pub streak: usize,
    /// When it comes back; `None` once it is solved.
    pub due_ms: Option<Millis>,
}

/// A person's mistakes at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Practice {
    /// Those to try now, the longest due first.
    pub due: Vec<DueMistake>,
    /// How many will come back later.
    pub waiting: usize,
    /// How long until the first of those does.
    pub next_in_ms: Option<Millis>,
    /// How many are solved for good.
    pub solved: usize,
}

/// A mistake, with the page that it is on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "they are the page's")]
pub struct DueMistake {
    pub id: String,
    pub game: String,
    pub options: Options,
    #[serde(flatten)]
    pub mistake: Mistake,
}

/// A person's error rate in one game over time: the chance to win given away for each decision that had a choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Trend {
    /// The game's name in the catalog.
    pub game: String,
    /// Over all of `games`.
    pub rate: f64,
    /// When each reviewed game ended, and its rate, the oldest first.
    pub games: Vec<(Millis, f64)>,
    /// The rate of each level, over the same reviews.
    pub levels: BTreeMap<String, f64>,
    /// The commonest kind of fault, and how often it came up.
    pub commonest: Option<(String, usize)>,
}

impl Errors {
    fn rate(self) -> Option<f64> {
        (self.choices > 0).then(|| (100.0 * self.lost / f64::from(self.choices)).round() / 100.0)
    }
}

impl std::ops::AddAssign for Errors {
    fn add_assign(&mut self, more: Self) {
        (self.lost, self.choices) = (self.lost + more.lost, self.choices.saturating_add(more.choices));
    }
}

impl NotebookPage {
    /// How many pages a notebook keeps: those of the latest games.
    pub const MOST: usize = 1000;
    /// How many mistakes a page keeps.
    pub const MOST_MISTAKES: usize = 3;

    /// Notes a first try at the mistake in `turn`, and says whether that was due. If not, nothing changes.
    pub fn note_try(&mut self, turn: usize, is_solved: bool, now: Millis) -> bool {
        let is_due =
            |mistake: &&mut Mistake| mistake.turn == turn && mistake.due_ms.is_some_and(|due| due <= now);
        let Some(mistake) = self.mistakes.iter_mut().find(is_due) else { return false };
        mistake.streak = if is_solved { mistake.streak.saturating_add(1) } else { 0 };
        (mistake.due_ms, self.updated_ms) = (RESTS.get(mistake.streak).map(|rest| now + rest), now);
        true
    }
}

impl Practice {
    /// The mistakes on `pages` at the time `now`.
    pub fn of(pages: Vec<NotebookPage>, now: Millis) -> Self {
        let mut practice = Self::default();
        for NotebookPage { id, game, options, mistakes, .. } in pages {
            for mistake in mistakes {
                match mistake.due_ms {
                    None => practice.solved += 1,
                    Some(due) if due > now => {
                        practice.waiting += 1;
                        practice.next_in_ms = Some(practice.next_in_ms.unwrap_or(Millis::MAX).min(due - now));
                    }
                    Some(_) => {
                        let (id, game, options) = (id.clone(), game.clone(), options.clone());
                        practice.due.push(DueMistake { id, game, options, mistake });
                    }
                }
            }
        }
        practice.due.sort_by_key(|due| due.mistake.due_ms);
        practice
    }
}

impl Trend {
    /// One for each game that `pages` have, in the catalog's order.
    pub fn all(pages: &[NotebookPage]) -> Vec<Self> {
        parlour_catalog::games().iter().filter_map(|game| Self::of(game.name(), pages)).collect()
    }

    fn of(game: &str, pages: &[NotebookPage]) -> Option<Self> {
        let (mut own, mut games) = (Errors::default(), Vec::new());
        let (mut levels, mut themes) = (BTreeMap::<_, Errors>::new(), BTreeMap::<_, usize>::new());
        for page in pages.iter().filter(|page| page.game == game) {
            own += page.errors;
            games.extend(page.errors.rate().map(|rate| (page.played_ms, rate)));
            page.levels.iter().for_each(|(level, &errors)| *levels.entry(level).or_default() += errors);
            page.themes.iter().for_each(|theme| *themes.entry(theme).or_default() += 1);
        }
        games.sort_by_key(|&(played_ms, _)| played_ms);
        Some(Self {
            game: game.to_owned(),
            rate: own.rate()?,
            games,
            levels: levels
                .into_iter()
                .filter_map(|(level, errors)| Some((level.clone(), errors.rate()?)))
                .collect(),
            commonest: themes
                .into_iter()
                .max_by_key(|&(_, count)| count)
                .map(|(theme, count)| (theme.clone(), count)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(played_ms: Millis, lost: f64, choices: u32, themes: &[&str]) -> NotebookPage {
        let (position, reason) = (Position::default(), String::new());
        NotebookPage {
            id: played_ms.to_string(),
            game: "four".to_owned(),
            options: Options::default(),
            played_ms,
            updated_ms: played_ms,
            errors: Errors { lost, choices },
            levels: [("easy".to_owned(), Errors { lost: 60.0, choices })].into(),
            themes: themes.iter().map(ToString::to_string).collect(),
            mistakes: vec![Mistake {
                turn: 4,
                position,
                played: vec![],
                better: vec![],
                reason,
                streak: 0,
                due_ms: Some(0),
            }],
        }
    }

    #[test]
    fn a_mistake_comes_back_at_growing_intervals_until_it_is_solved() {
        let (mut page, mut now, mut rests) = (page(0, 0.0, 1, &[]), 0, Vec::new());
        for is_solved in [true, false, true, true, true] {
            assert_eq!(Practice::of(vec![page.clone()], now).due.len(), 1);
            assert!(page.note_try(4, is_solved, now));
            assert!(!page.note_try(4, true, now + 1), "a second try does not count");
            let rest = Practice::of(vec![page.clone()], now).next_in_ms;
            rests.push(rest.map(|rest| rest / DAY));
            now += rest.unwrap_or(0);
        }
        assert_eq!(rests, [Some(2), Some(1), Some(2), Some(7), None]);
        assert_eq!(Practice::of(vec![page], Millis::MAX), Practice { solved: 1, ..Practice::default() });
    }

    #[test]
    fn a_rate_is_over_decisions_and_not_over_games() {
        let trends =
            Trend::all(&[page(9, 10.0, 10, &["a", "b"]), page(5, 50.0, 5, &["a"]), page(7, 0.0, 0, &[])]);
        let [trend] = &trends[..] else { panic!("{trends:?}") };
        assert_eq!(
            (trend.rate, trend.levels["easy"], &trend.games[..]),
            (4.0, 12.0, &[(5, 10.0), (9, 1.0)][..])
        );
        assert_eq!(trend.commonest, Some(("a".to_owned(), 2)));
    }
}
