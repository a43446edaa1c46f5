//! Lines of bounded length from a stream in any common encoding.

use std::io::{self, BufRead};

use super::{Encoding, MAX_LINE, TextError};

/// The lines of UTF-8 or UTF-16 text, ended by LF, CRLF or CR.
///
/// Each line is given as soon as it ends, so a conversation over a pipe never waits. A line that is too long
/// or is not text gives an [`io::ErrorKind::InvalidData`] error at once, and reading goes on after it.
pub struct Lines<R> {
    reader: R,
    limit: usize,
    encoding: Option<Encoding>,
    after_carriage_return: bool,
    skipping_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    /// Lines of up to [`MAX_LINE`] bytes.
    pub fn new(reader: R) -> Self {
        Self::with_limit(reader, MAX_LINE)
    }

    /// Lines of up to `limit` bytes.
    pub fn with_limit(reader: R, limit: usize) -> Self {
        Self { reader, limit, encoding: None, after_carriage_return: false, skipping_long_line: false }
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(Encoding::of(self.reader.fill_buf()?)),
        };
        let mut line = Vec::new();
        let unit = &mut [0; 2][..encoding.unit_size()];
        loop {
            match self.reader.read_exact(unit) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    let last = encoding.decode(&line).map_err(invalid)?;
                    return Ok((!last.is_empty()).then_some(last));
                }
                other => other?,
            }
            let code = encoding.unit(unit);
            let completes_crlf = std::mem::replace(&mut self.after_carriage_return, code == CR) && code == LF;
            match code {
                LF if completes_crlf => {}
                CR | LF if self.skipping_long_line => self.skipping_long_line = false,
                CR | LF => return encoding.decode(&line).map(Some).map_err(invalid),
                _ if self.skipping_long_line => {}
                _ if line.len() >= self.limit => {
                    self.skipping_long_line = true;
                    return Err(invalid(TextError::LongLine(self.limit)));
                }
                _ => line.extend_from_slice(unit),
            }
        }
    }
}

const CR: u16 = b'\r' as u16;
const LF: u16 = b'\n' as u16;

fn invalid(error: TextError) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error)
}

impl<R: BufRead> Iterator for Lines<R> {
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
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        let mut lines = Lines::with_limit(io::BufReader::new(io::repeat(b'x')), 100);
        assert_eq!(lines.next().unwrap().unwrap_err().kind(), io::ErrorKind::InvalidData);
    }
}
