//! The commands that the manual shows are run, and its links are followed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Home;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = entries.flat_map(|path| if path.is_dir() { pages_under(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = pages_under(&checkout().join("docs")).into_iter().chain([checkout().join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The lines of each fenced block in `language`, with continued lines joined.
fn fenced_lines(page: &str, language: &str) -> Vec<String> {
    let page = page.replace("\\\n", " ");
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language));
    blocks.flat_map(str::lines).map(str::to_owned).collect()
}

#[test]
#[cfg(unix)]
fn every_console_command_succeeds() {
    let folders = [Path::new(crate::support::PARLOUR).parent().unwrap().to_owned()];
    let inherited = std::env::var_os("PATH").unwrap();
    let search_path =
        std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&inherited))).unwrap();
    let mut commands_run = 0;
    for (path, page) in pages() {
        let home = Home::new();
        std::os::unix::fs::symlink(checkout().join("bots"), home.path().join("bots")).unwrap();
        fs::write(home.path().join("mybot.py"), fenced_lines(&page, "python\n").join("\n")).unwrap();
        for command in fenced_lines(&page, "console\n").iter().filter_map(|line| line.strip_prefix("$ ")) {
            let mut shell = std::process::Command::new("bash");
            shell.args(["-o", "pipefail", "-c", command]).current_dir(home.path());
            let output = shell.env("PARLOUR_HOME", home.path()).env("PATH", &search_path).output().unwrap();
            let complaint = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}: {command}\n{complaint}", path.display());
            commands_run += 1;
        }
    }
    assert!(commands_run > 10, "only {commands_run} commands were found");
}

/// Long or interactive commands cannot be run, but their flags can be checked.
#[test]
fn every_other_command_uses_flags_that_exist() {
    for (path, page) in pages() {
        for line in fenced_lines(&page, "sh\n") {
            let words = line.split_whitespace().take_while(|word| !["#", "|", "&&"].contains(word));
            let words: Vec<_> = words.collect();
            let ["parlour", command, rest @ ..] = &words[..] else { continue };
            let help = Home::new().run(&[command, "--help"], "").ok();
            for flag in rest.iter().filter(|word| word.starts_with("--")) {
                assert!(help.contains(flag), "{}: no {flag} in {line}", path.display());
            }
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(checkout().join("README.md")).unwrap();
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
        let name = path.strip_prefix(checkout()).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(name == "README.md" || readme.contains(&name), "the README does not list {name}");
    }
}
