//! Unpacks a stream if it is gzipped.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use flate2::bufread::GzDecoder;

const MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A source with its first bytes put back.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

/// The bytes of a source, unpacked if it starts as gzip does and otherwise as they are.
pub(crate) enum Unpacked<R> {
    Plain(Peeked<R>),
    /// The member that is being read, or none after the last.
    Gzip(Option<Box<GzDecoder<BufReader<Peeked<R>>>>>),
}

impl<R: Read> Unpacked<R> {
    /// Waits for the first two bytes of `source`, which needs no buffer.
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let is_gzip = start == MAGIC;
        let source = Cursor::new(start).chain(source);
        Ok(match is_gzip {
            true => Self::Gzip(Some(member(BufReader::with_capacity(1 << 16, source)))),
            false => Self::Plain(source),
        })
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let current = match self {
            Self::Plain(source) => return source.read(buffer),
            Self::Gzip(current) => current,
        };
        while let Some(decoder) = current.as_mut().filter(|_| !buffer.is_empty()) {
            match decoder.read(buffer).map_err(name_gzip)? {
                0 if skip_padding(decoder.get_mut())? => {
                    *current = current.take().map(|ended| member(ended.into_inner()));
                }
                0 => *current = None,
                length => return Ok(length),
            }
        }
        Ok(0)
    }
}

fn member<R: BufRead>(source: R) -> Box<GzDecoder<R>> {
    Box::new(GzDecoder::new(source))
}

/// Passes the zeros that fill up a block of tape or disk, and returns whether anything follows.
fn skip_padding(source: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = source.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => source.consume(zeros),
        }
    }
}

fn name_gzip(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("the gzip data is damaged or cut short: {error}"))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn gzip(text: &str) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    fn unpack(bytes: &[u8]) -> Result<String, String> {
        Unpacked::new(bytes).and_then(io::read_to_string).map_err(|error| error.to_string())
    }

    #[test]
    fn members_are_joined_and_padding_is_passed_over() {
        let bytes = [gzip("a"), gzip(""), vec![0; 100_000], gzip("b"), vec![0; 512]].concat();
        assert_eq!(unpack(&bytes).unwrap(), "ab");
    }

    #[test]
    fn other_bytes_come_as_they_are() {
        for text in ["", "a", "\u{1f}bc"] {
            assert_eq!(unpack(text.as_bytes()).unwrap(), text);
        }
    }

    #[test]
    fn damage_is_named() {
        let whole = gzip("abc");
        for bytes in [&whole[..whole.len() - 1], &[&whole[..], b"\0\0junk after it"].concat()] {
            assert!(unpack(bytes).unwrap_err().starts_with("the gzip data is damaged"));
        }
    }
}
