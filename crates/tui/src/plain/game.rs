//! A game played by lines.

use std::io;

use parlour_core::Stop;

use super::{Console, is_farewell, say, warn};
use crate::Error;
use crate::board_view::BoardView;
use crate::drawing::Reply;
use crate::input::Input;
use crate::library::Library;
use crate::session::Session;
use crate::words::{self, sentence};

/// Enough to push a hand off any screen.
const CURTAIN_LINES: usize = 100;
const HELP: &str = "Type a move, or several with spaces between. Or type one of these:
  moves    list the legal moves
  board    show the position again
  hint     ask the coach
  undo     retract your last decision
  random   play a random move
  reset    begin a new game
  rules    show the rules and the notation
  quit     stop; the game is saved";
const KEYS_HELP: &str = "Or type keys: w, a, s and d move the cursor { } up, left, down and right.
q picks the piece under it, and w, a, s or d then gives the direction.";

struct Game<'a> {
    session: Session,
    board: BoardView,
    library: &'a mut Library,
    console: &'a mut Console,
    /// Whether the position has changed since it was printed.
    is_stale: bool,
    /// Whether a hand that the next person must not see has been printed.
    shows_hand: bool,
    has_warned: bool,
    seed: Option<u64>,
}

/// Plays until the game or the input ends.
pub(crate) fn play(
    session: Session,
    seed: Option<u64>,
    library: &mut Library,
    console: &mut Console,
) -> Result<(), Error> {
    let board = BoardView::of(&session);
    let mut game =
        Game { session, board, library, console, is_stale: true, shows_hand: false, has_warned: false, seed };
    game.open()?;
    while game.session.mover().is_some() && game.step()? {}
    if game.session.mover().is_none() {
        say(game.board.text(false))?;
    }
    Ok(game.session.parting().map_or(Ok(()), say)?)
}

impl Game<'_> {
    fn open(&mut self) -> io::Result<()> {
        let title = words::title(self.session.table().game_name());
        say(format!("{title}: {}. Type help for help.", self.board.names.join(" v ")))?;
        self.session.save(self.library);
        self.pass_on_notices();
        Ok(())
    }

    fn pass_on_notices(&mut self) {
        self.session.take_notices().into_iter().for_each(warn);
        let warning = self.library.warning().filter(|_| !self.session.is_saved());
        if !std::mem::replace(&mut self.has_warned, warning.is_some())
            && let Some(warning) = warning
        {
            warn(format!("warning: {warning}"));
        }
    }

    /// One computer's action or one line of input. False if the players have left.
    fn step(&mut self) -> Result<bool, Error> {
        if let Some(think) = self.session.thought() {
            self.session.answer(think(&Stop::default()), self.library);
            self.narrate()?;
            return Ok(true);
        }
        let question = self.question()?;
        let Some(line) = self.console.ask(question)?.filter(|line| !is_farewell(line)) else {
            return Ok(false);
        };
        match line.to_lowercase().as_str() {
            "help" | "?" => self.help()?,
            "rules" => say(parlour_catalog::game(self.session.table().game_name())?.rules())?,
            "undo" | "retract" => self.retract()?,
            "reset" => {
                self.session.reset(self.seed.is_some(), self.library)?;
                (self.board, self.is_stale) = (BoardView::of(&self.session), true);
                self.open()?;
            }
            line => self.take_turn(line)?,
        }
        Ok(true)
    }

    /// Shows what the person to move may see, and gives what to ask them.
    fn question(&mut self) -> io::Result<String> {
        let mover = self.session.mover().map_or("", |seat| self.board.name(seat)).to_owned();
        if self.session.curtain().is_some() {
            return Ok(format!("{mover}'s turn. When nobody else is looking, press Enter."));
        }
        if std::mem::take(&mut self.is_stale) {
            say(format!("\n{}", self.board.text(true)))?;
            self.shows_hand = true;
        }
        Ok(match self.board.drawing().question(self.board.view()) {
            _ if self.board.must_pass() => format!("{mover} has no move; type pass:"),
            Some(question) => format!("{mover}: {question}"),
            None => format!("{mover} to move:"),
        })
    }

    fn help(&self) -> io::Result<()> {
        say(HELP)?;
        for (word, meaning) in self.board.drawing().switches().iter().filter_map(|switch| switch.word) {
            say(format!("  {word:<8} {meaning}"))?;
        }
        if self.board.drawing().takes_keys_by_line() { say(KEYS_HELP) } else { Ok(()) }
    }

    fn hint(&self) -> io::Result<()> {
        let hint =
            self.session.hint().map_err(sentence).and_then(|hint| hint(&Stop::default()).map_err(sentence));
        say(hint.map_or_else(
            |reason| reason,
            |hint| format!("Hint: {}. {}", hint.actions.join(" "), hint.reason),
        ))
    }

    /// Whether `line` begins with a legal action.
    fn is_playable(&self, line: &str) -> bool {
        let table = self.session.table();
        table.split(line).first().is_some_and(|action| table.boxed_clone().apply(action).is_ok())
    }

    fn take_turn(&mut self, line: &str) -> io::Result<()> {
        if self.session.curtain().is_some() {
            // A script may go straight on, but a stray word from the last player must not show the next hand.
            if !line.is_empty() && !self.is_playable(line) {
                return Ok(());
            }
            self.session.lift_curtain();
            self.board.show(self.session.view());
            self.is_stale = true;
        }
        let is_keys =
            line.chars().all(|key| "wasdq ".contains(key)) && self.board.drawing().takes_keys_by_line();
        let switches = self.board.drawing().switches();
        let switch = switches.iter().find(|switch| switch.word.is_some_and(|(word, _)| word == line));
        match line {
            "" => Ok(()),
            _ if line == "board"
                || switch.is_some_and(|switch| self.board.switch(Input::Char(switch.key))) =>
            {
                self.is_stale = true;
                Ok(())
            }
            "hint" => self.hint(),
            "moves" => say(self.board.view().legal().join(" ")),
            "random" => self.session.random_action().map_or(Ok(()), |action| self.play(&action).map(drop)),
            _ if is_keys => self.press_keys(line),
            _ => self.play_all(line),
        }
    }

    /// Plays a line's actions, with the computers' answers between them, up to the first that is refused.
    fn play_all(&mut self, line: &str) -> io::Result<()> {
        let actions = self.session.table().split(line);
        // A mistyped word is not a row of moves.
        let mut rehearsal = self.session.table().boxed_clone();
        if line.chars().all(char::is_alphabetic) && actions.len() > 1 && rehearsal.apply_all(line).is_err() {
            return say(format!(
                "'{}' is not a move or a command. Type help for help.",
                parlour_core::text::excerpt(line)
            ));
        }
        for action in actions {
            while let Some(think) = self.session.thought() {
                self.session.answer(think(&Stop::default()), self.library);
                self.narrate()?;
            }
            if !self.play(action)? {
                break;
            }
        }
        Ok(())
    }

    fn press_keys(&mut self, line: &str) -> io::Result<()> {
        for key in line.chars().filter(|&key| key != ' ') {
            match self.board.input(Input::Char(key).as_command()) {
                Reply::Play(action) if !self.play(&action)? => break,
                Reply::Say(message) => return say(message.text),
                _ => self.is_stale |= key != 'q',
            }
        }
        Ok(())
    }

    /// Whether the action was taken.
    fn play(&mut self, action: &str) -> io::Result<bool> {
        match self.session.play(action, self.library) {
            Ok(()) => self.narrate().map(|()| true),
            Err(reason) => say(sentence(reason)).map(|()| false),
        }
    }

    fn retract(&mut self) -> io::Result<()> {
        match self.session.retraction(self.board.is_provisional()) {
            Ok(length) => {
                self.session.rewind(length, self.library);
                say("Retracted.")?;
                self.narrate()
            }
            Err(reason) => say(sentence(reason)),
        }
    }

    /// Tells what has happened since the position on show.
    fn narrate(&mut self) -> io::Result<()> {
        let (seen, viewer) = (self.board.view().history().len(), self.board.view().seat());
        self.board.show(self.session.view());
        self.is_stale = true;
        let is_veiled = viewer.is_some() && self.board.view().seat().is_none();
        if is_veiled && std::mem::take(&mut self.shows_hand) && self.console.is_interactive {
            say("\n".repeat(CURTAIN_LINES))?;
        }
        for event in self.board.view().history().since(seen).filter(words::is_news) {
            let name = event.owner.map_or("", |seat| self.board.name(seat));
            say(format!("{name} {} {}.", if event.chance { "gets" } else { "plays" }, event.text))?;
        }
        self.board.account().filter(|_| self.board.view().history().len() > seen).map_or(Ok(()), say)?;
        self.pass_on_notices();
        Ok(())
    }
}
