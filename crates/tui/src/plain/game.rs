//! A game played by lines.

use std::io;
use std::task::Poll;

use parlour_core::{Stop, ToMove};
use parlour_sitting::{Command, Takeback};

use super::console::{Console, is_farewell, say, warn};
use crate::Error;
use crate::board_view::BoardView;
use crate::canvas::prose;
use crate::drawing::Reply;
use crate::input::Input;
use crate::library::Library;
use crate::look::PLAIN;
use crate::session::{Outdated, Question, Session};
use crate::words::{self, sentence};

/// Enough to push a hand off any screen.
const CURTAIN_LINES: usize = 100;
const LINE_WIDTH: usize = 80;
const HELP: &str = "Type a move, or several with spaces between. Or type one of these:
  moves    list the legal moves
  board    show the position again
  hint     ask the coach
  undo     retract your last decision
  random   play a random move
  resign   give up, or call off a game that has not begun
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
}

/// Plays until the game or the input ends. Somebody who is typing is offered a rematch.
pub(crate) fn play(session: Session, library: &mut Library, console: &mut Console) -> Result<(), Error> {
    let board = BoardView::of(&session);
    let mut game =
        Game { session, board, library, console, is_stale: true, shows_hand: false, has_warned: false };
    let played = game.run();
    let parting = game.session.close(game.library).filter(|_| !game.session.is_over());
    played.and(Ok(parting.map_or(Ok(()), say)?))
}

impl Game<'_> {
    fn run(&mut self) -> Result<(), Error> {
        self.follow(Ok(()))?;
        loop {
            self.let_computers_play()?;
            self.show()?;
            if self.session.is_over() && !self.console.is_interactive {
                return Ok(());
            }
            let (question, request) = (self.question(), self.session.prompts().request());
            self.console.prompt(&question)?;
            match self.listen(&question)? {
                Poll::Pending => self.follow(Ok(())).map(drop)?,
                Poll::Ready(Some(line)) if !is_farewell(&line) => {
                    self.obey(&self.board.drawing().spell_out(&line.to_lowercase()), request)?;
                }
                Poll::Ready(_) => return Ok(()),
            }
        }
    }

    /// Waits for a line, or for the table to make `question` out of date.
    fn listen(&mut self, question: &str) -> Result<Poll<Option<String>>, Error> {
        loop {
            if let Poll::Ready(line) = self.console.poll()? {
                return Ok(Poll::Ready(line));
            }
            if self.session.refresh(self.library)? || self.question() != question {
                self.console.end_line()?;
                return Ok(Poll::Pending);
            }
        }
    }

    fn let_computers_play(&mut self) -> Result<(), Error> {
        // Whoever can have their seat back is asked first.
        while self.session.state().you.kept.is_empty()
            && let Some(think) = self.session.thought()
        {
            self.session.answer(think(&Stop::default()), self.library)?;
            self.follow(Ok(()))?;
        }
        Ok(())
    }

    /// Prints the position, if it is new and not behind the curtain.
    fn show(&mut self) -> io::Result<()> {
        if self.session.state().you.curtain.is_some() || !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        self.shows_hand = true;
        say(format!("\n{}", self.board.text(self.session.person_to_move().is_some())))?;
        let remarks = self.session.prompts().remarks().join(", ");
        let remarks = (!remarks.is_empty()).then(|| sentence(remarks));
        remarks.into_iter().chain(self.session.prompts().ending()).try_for_each(say)
    }

    /// Whether a real table waits for a roll or a draw to be entered.
    fn awaits_chance(&self) -> bool {
        self.board.view().to_move() == ToMove::Chance
    }

    fn question(&self) -> String {
        let prompts = self.session.prompts();
        let question =
            match (prompts.request(), self.session.person_to_move().map(|seat| self.board.name(seat))) {
                (Some(Question { text, yes: Some(_), .. }), _) => format!("{text} Type yes or no:"),
                (Some(Question { text, .. }), _) => format!("{text} Type no to withdraw:"),
                _ if self.session.is_over() => "Type rematch or quit:".to_owned(),
                (_, None) if prompts.handing_over().is_some() => {
                    format!("{} Type handover to let a computer play for them:", prompts.wait())
                }
                (_, None) => prompts.wait(),
                (_, Some(mover)) if self.session.state().you.curtain.is_some() => {
                    format!("{mover}'s turn. When nobody else is looking, type tiles:")
                }
                (_, Some(mover)) if self.awaits_chance() => {
                    format!("{mover}: {}", self.board.drawing().entry_question(self.board.view()))
                }
                (_, Some(mover)) if self.board.must_pass() => format!("{mover} has no move; type pass:"),
                (_, Some(mover)) => match self.board.drawing().question(self.board.view()) {
                    Some(question) => format!("{mover}: {question}"),
                    None => format!("{mover} to move:"),
                },
            };
        prompts.reply().into_iter().chain([question]).collect::<Vec<_>>().join(" ")
    }

    fn obey(&mut self, line: &str, request: Option<Question>) -> Result<(), Error> {
        match (line, request) {
            ("help" | "?", _) => self.help()?,
            ("rules", _) => say(parlour_catalog::game(self.session.state().game)?.rules())?,
            ("yes", Some(Question { yes: Some(answer), .. }))
            | ("no", Some(Question { no: Some(answer), .. })) => {
                self.apply(answer)?;
            }
            ("undo" | "retract", _) => {
                let is_at_once = self.session.state().you.takeback != Some(Takeback::Ask);
                if self.apply(Command::TakeBack)? && is_at_once {
                    say("Retracted.")?;
                }
            }
            ("reset", _) => _ = self.apply(Command::Reset)?,
            ("rematch", _) => _ = self.apply(Command::OfferRematch)?,
            ("resign", _) => self.confirm(self.session.giving_up())?,
            ("handover", _) => self.confirm(self.session.prompts().handing_over())?,
            _ => self.take_turn(line)?,
        }
        Ok(())
    }

    fn confirm(&mut self, question: Option<Question>) -> io::Result<()> {
        let Some(Question { text, yes: Some(yes), .. }) = question else {
            return say("That cannot be done now.");
        };
        let answer = self.console.ask(format!("{text} Type yes or no:"))?;
        if answer.is_some_and(|answer| answer.eq_ignore_ascii_case("yes")) {
            self.apply(yes)?;
        }
        Ok(())
    }

    fn help(&self) -> io::Result<()> {
        say(HELP)?;
        for (word, meaning) in self.board.drawing().switches().iter().filter_map(|switch| switch.word) {
            say(format!("  {word:<8} {meaning}"))?;
        }
        if self.board.drawing().takes_keys_by_line() { say(KEYS_HELP) } else { Ok(()) }
    }

    fn hint(&mut self) -> io::Result<()> {
        match self.session.hint(self.library).and_then(|hint| Ok(hint(&Stop::default())?)) {
            Ok(hint) => say(format!("Hint: {}. {}", hint.actions.join(" "), hint.reason)),
            Err(error) => self.follow(Err(error)).map(drop),
        }
    }

    /// Whether `line` begins with a legal action.
    fn is_playable(&self, line: &str) -> bool {
        let table = self.session.sitting().table();
        table.split(line).first().is_some_and(|action| table.boxed_clone().apply(action).is_ok())
    }

    fn take_turn(&mut self, line: &str) -> Result<(), Error> {
        if self.session.state().you.curtain.is_some() {
            // A script may go straight on, but nothing stray from the last player must show the next hand.
            let goes_on = !self.console.is_interactive && (line.is_empty() || self.is_playable(line));
            if goes_on || line == "tiles" {
                self.session.lift_curtain(self.library.now());
                self.follow(Ok(()))?;
            }
            if !goes_on {
                return Ok(());
            }
        }
        let is_keys =
            line.chars().all(|key| "wasdq ".contains(key)) && self.board.drawing().takes_keys_by_line();
        let switches = self.board.drawing().switches();
        let switch = switches.iter().find(|switch| switch.word.is_some_and(|(word, _)| word == line));
        match line {
            "" => {}
            _ if line == "board"
                || switch.is_some_and(|switch| self.board.switch(Input::Char(switch.key))) =>
            {
                self.is_stale = true;
            }
            "hint" => self.hint()?,
            "moves" => {
                for paragraph in self.board.drawing().moves(self.board.view()) {
                    prose(&paragraph, LINE_WIDTH, PLAIN).into_iter().try_for_each(say)?;
                }
            }
            "random" => {
                let attempt = self.session.play_randomly(self.library);
                self.follow(attempt)?;
            }
            _ if self.awaits_chance() => {
                self.play_all(&self.board.drawing().complete(line, self.board.view()))?;
            }
            _ if is_keys => self.press_keys(line)?,
            _ => self.play_all(line)?,
        }
        Ok(())
    }

    /// Plays a line's actions, with the computers' answers between them, up to the first that is refused.
    fn play_all(&mut self, line: &str) -> Result<(), Error> {
        let mut rehearsal = self.session.sitting().table().boxed_clone();
        let actions = rehearsal.split(line);
        // A mistyped word is not a row of moves.
        if line.chars().all(char::is_alphabetic) && actions.len() > 1 && rehearsal.apply_all(line).is_err() {
            let word = parlour_core::text::excerpt(line);
            return Ok(say(format!("'{word}' is not a move or a command. Type help for help."))?);
        }
        for action in actions {
            self.let_computers_play()?;
            if !self.apply(Command::act(action))? {
                break;
            }
        }
        Ok(())
    }

    fn press_keys(&mut self, line: &str) -> io::Result<()> {
        for key in line.chars().filter(|&key| key != ' ') {
            match self.board.input(Input::Char(key).as_command()) {
                Reply::Play(action) if !self.apply(Command::act(&action))? => break,
                Reply::Say(message) => return say(message.text),
                _ => self.is_stale |= key != 'q',
            }
        }
        Ok(())
    }

    /// Whether the command was carried out.
    fn apply(&mut self, command: Command) -> io::Result<bool> {
        let attempt = self.session.apply(command, self.library);
        self.follow(attempt)
    }

    /// Tells what has happened since the position on show, and what came of an attempt to change it.
    fn follow(&mut self, attempt: Result<(), Error>) -> io::Result<bool> {
        self.board.set_players(self.session.prompts());
        match self.session.take_outdated() {
            Outdated::Nothing => self.is_stale |= attempt.is_ok() && self.session.state().called_off,
            Outdated::Position => self.narrate()?,
            Outdated::Game => {
                (self.board, self.is_stale) = (BoardView::of(&self.session), true);
                let title = words::title(self.session.state().game);
                say(format!("{title}: {}. Type help for help.", self.board.names.join(" v ")))?;
                self.session.save(self.library);
            }
        }
        self.session.take_notices().into_iter().for_each(warn);
        let warning = self.library.warning().filter(|_| !self.session.is_saved());
        if !std::mem::replace(&mut self.has_warned, warning.is_some())
            && let Some(warning) = warning
        {
            warn(format!("warning: {warning}"));
        }
        attempt.map_or_else(|error| say(sentence(error)).map(|()| false), |()| Ok(true))
    }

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
        self.board.account().filter(|_| self.board.view().history().len() > seen).map_or(Ok(()), say)
    }
}
