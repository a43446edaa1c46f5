//! TypeScript types for the JSON that the page receives.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::fmt;

use parlour_core::{Concession, Game, Opponent, Seat, ToMove, Winners};
use ts_rs::{Config, TS, TypeVisitor};

/// The fields that every game's view has.
#[derive(TS)]
#[expect(dead_code, reason = "`View` is generic, which ts-rs cannot follow; a test compares the two")]
struct CommonView {
    seat: Option<Seat>,
    to_move: ToMove,
    legal: Vec<String>,
    scores: Vec<i32>,
    winners: Option<Winners>,
    #[ts(optional)]
    concession: Option<Concession>,
    #[ts(optional)]
    from_position: Option<bool>,
    history: Vec<String>,
}

/// TypeScript declarations. They display as one module, in the order of their names.
#[derive(Debug, Default)]
pub struct Declarations {
    by_name: BTreeMap<String, String>,
    seen: HashSet<TypeId>,
}

impl Declarations {
    /// Declares `T`, and every type that it mentions.
    ///
    /// # Panics
    /// If two types have one name.
    pub fn add<T: TS + ?Sized + 'static>(&mut self) -> &mut Self {
        if self.seen.insert(TypeId::of::<T>()) {
            if T::output_path().is_some() {
                self.declare(&T::ident(&config()), &T::docs().unwrap_or_default(), &T::decl(&config()));
            }
            T::visit_dependencies(self);
            T::visit_generics(self);
        }
        self
    }

    fn declare(&mut self, name: &str, docs: &str, declaration: &str) {
        let text = format!("{docs}export {declaration}");
        let earlier = self.by_name.entry(name.to_owned()).or_insert_with(|| text.clone());
        assert!(*earlier == text, "two types are called {name}; give one a #[ts(rename)]");
    }

    /// Each of `games` declares one view, and gives its field of `Views`.
    pub(crate) fn of_views(games: &[&dyn Fn(&mut Self) -> String]) -> Self {
        let mut all = Self::default();
        all.add::<CommonView>();
        let fields: Vec<_> = games.iter().map(|add_view| add_view(&mut all)).collect();
        all.declare("Views", "", &format!("type Views = {{ {} }};", fields.join(", ")));
        all.declare("View", "", "type View = Views[keyof Views];");
        all
    }

    pub(crate) fn add_view<G: Game<Scene: TS>>(&mut self, _levels: &[Opponent<G>]) -> String {
        let scene = G::Scene::ident(&config());
        let view = format!("{}View", scene.trim_end_matches("Scene"));
        self.add::<G::Scene>().declare(&view, "", &format!("type {view} = CommonView & {scene};"));
        format!("{:?}: {view}", G::NAME)
    }
}

/// `JSON.parse` gives no `bigint`.
fn config() -> Config {
    Config::new().with_large_int("number")
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        self.add::<T>();
    }
}

impl fmt::Display for Declarations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.by_name.values().try_for_each(|declaration| writeln!(f, "{declaration}\n"))
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::{Cause, Options};
    use serde_json::{Map, Value};

    use super::*;

    #[test]
    fn every_field_of_every_view_is_declared() {
        let declared = crate::view_declarations().by_name;
        let is_drawn =
            |game: &&&dyn crate::AnyGame| declared["Views"].contains(&format!("{:?}:", game.name()));
        assert!(crate::games().iter().any(|game| is_drawn(&game)));
        for game in crate::games().iter().filter(is_drawn) {
            let mut table = game.table(&Options::default(), 1).unwrap();
            table.concede(Concession::new(Seat::FIRST, Cause::Time, "")).unwrap();
            let view: Map<String, Value> = serde_json::from_str(table.open_view().to_json().get()).unwrap();
            let scene = format!("{}scene", game.name());
            let scene = declared.iter().find(|(name, _)| name.eq_ignore_ascii_case(&scene)).unwrap().1;
            let both = format!("{} {scene}", declared["CommonView"]).replace('?', "").replace('\n', " ");
            for field in view.keys() {
                assert!(both.contains(&format!(" {field}: ")), "{field} of {game:?}");
            }
        }
    }
}
