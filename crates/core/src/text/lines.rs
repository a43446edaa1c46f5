//! Lines of bounded length from a stream in any common encoding.

use std::io::{self, BufReader, Bytes, Read};

use super::utf8::{Utf8, as_utf8};
use super::{MAX_LINE, TextError};

/// The lines of UTF-8 or UTF-16 text, ended by LF, CRLF or CR.
///
/// Each line is given as soon as it ends, so a conversation over a pipe never waits. A line that is too long
/// or is not text gives an [`io::ErrorKind::InvalidData`] error at once, and reading goes on after it.
pub struct Lines<R> {
    bytes: Bytes<BufReader<Utf8<Conversation<R>>>>,
    limit: usize,
    after_carriage_return: bool,
    skipping_long_line: bool,
}

/// The decoder waits for three bytes, in case they are a mark. A first reply such as `4` has only two with its
/// newline, so to the decoder the stream seems to end there, once.
struct Conversation<R> {
    stream: R,
    bytes_read: usize,
    pauses: bool,
}

impl<R: Read> Read for Conversation<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.pauses { 0 } else { self.stream.read(buffer)? };
        self.bytes_read = self.bytes_read.saturating_add(count);
        self.pauses =
            buffer.len() <= 3 && self.bytes_read < 3 && matches!(buffer[..count].last(), Some(b'\n' | b'\r'));
        Ok(count)
    }
}

impl<R: Read> Lines<R> {
    /// Lines of up to [`MAX_LINE`] bytes.
    pub fn new(reader: R) -> Self {
        Self::with_limit(reader, MAX_LINE)
    }

    /// Lines of up to `limit` bytes.
    pub fn with_limit(reader: R, limit: usize) -> Self {
        let bytes =
            BufReader::new(as_utf8(Conversation { stream: reader, bytes_read: 0, pauses: false })).bytes();
        Self { bytes, limit, after_carriage_return: false, skipping_long_line: false }
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let Some(code) = self.bytes.next().transpose()? else {
                return Ok(Some(text_of(&line)?).filter(|last| !last.is_empty()));
            };
            let completes_crlf = std::mem::replace(&mut self.after_carriage_return, code == CR) && code == LF;
            match code {
                LF if completes_crlf => {}
                CR | LF if self.skipping_long_line => self.skipping_long_line = false,
                CR | LF => return text_of(&line).map(Some),
                _ if self.skipping_long_line => {}
                _ if line.len() >= self.limit => {
                    self.skipping_long_line = true;
                    return Err(invalid(TextError::LongLine(self.limit)));
                }
                _ => line.push(code),
            }
        }
    }
}

const CR: u8 = b'\r';
const LF: u8 = b'\n';

/// Files that were joined may have a mark, or DOS's Ctrl-Z, at any line.
fn text_of(line: &[u8]) -> io::Result<String> {
    let text = str::from_utf8(line).map_err(|_| invalid(TextError::Encoding))?;
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\x1a').to_owned())
}

fn invalid(error: TextError) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error)
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tests::encodings;

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        for text in ["a\n\nb 名\n", "a\r\n\r\nb 名\r\n", "a\r\rb 名"] {
            for bytes in encodings(text) {
                let lines: Vec<_> = Lines::new(bytes.as_slice()).map(Result::unwrap).collect();
                assert_eq!(lines, ["a", "", "b 名"]);
            }
        }
    }

    #[test]
    fn a_bad_line_does_not_stop_later_ones() {
        let lines = Lines::with_limit(&b"abcd\nabcdefgh\r\n\xe9\nok"[..], 4);
        let lines: Vec<_> = lines.map(|line| line.unwrap_or_else(|error| error.to_string())).collect();
        assert_eq!(
            lines,
            ["abcd", "the line is longer than 4 bytes", &TextError::Encoding.to_string(), "ok"]
        );
    }

    #[test]
    fn a_short_first_line_is_given_without_waiting_for_more() {
        for first in ["4\n", "\n"] {
            let (reader, mut writer) = io::pipe().unwrap();
            let mut lines = Lines::new(reader).map(Result::unwrap);
            for line in [first, "\n", "5\n"] {
                io::Write::write_all(&mut writer, line.as_bytes()).unwrap();
                assert_eq!(lines.next().unwrap(), line.trim());
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        let mut lines = Lines::with_limit(io::BufReader::new(io::repeat(b'x')), 100);
        assert_eq!(lines.next().unwrap().unwrap_err().kind(), io::ErrorKind::InvalidData);
    }
}
