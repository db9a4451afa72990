//! The framing of `native/frames.ts`: two little-endian 32-bit lengths, that much JSON, then that many pixel bytes.
use std::io::{self, ErrorKind, Read, Write};

pub const MAX_JSON_BYTES: usize = 64 * 1024 * 1024;
pub const MAX_PIXEL_BYTES: usize = 128 * 1024 * 1024;

#[derive(Debug, PartialEq)]
pub struct Frame {
    pub json: Vec<u8>,
    pub pixels: Vec<u8>,
}

fn check_sizes(json: usize, pixels: usize) -> io::Result<()> {
    if json <= MAX_JSON_BYTES && pixels <= MAX_PIXEL_BYTES {
        return Ok(());
    }
    Err(io::Error::new(ErrorKind::InvalidData, format!("A frame of {json} and {pixels} bytes is over the limit.")))
}

/// `None` when the stream ends between frames.
pub fn read(input: &mut impl Read) -> io::Result<Option<Frame>> {
    let mut lengths = [[0; 4]; 2];
    match input.read_exact(lengths.as_flattened_mut()) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
        other => other?,
    }
    let [json, pixels] = lengths.map(|bytes| u32::from_le_bytes(bytes) as usize);
    check_sizes(json, pixels)?;
    let mut frame = Frame { json: vec![0; json], pixels: vec![0; pixels] };
    input.read_exact(&mut frame.json)?;
    input.read_exact(&mut frame.pixels)?;
    Ok(Some(frame))
}

/// Writes nothing of a frame that is over the limit.
pub fn write(output: &mut impl Write, json: &[u8], pixels: &[u8]) -> io::Result<()> {
    check_sizes(json.len(), pixels.len())?;
    let lengths = [json.len(), pixels.len()].map(|length| (length as u32).to_le_bytes());
    output.write_all(&[lengths.as_flattened(), json].concat())?;
    output.write_all(pixels)?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_read_as_it_was_written() {
        let mut stream = Vec::new();
        write(&mut stream, b"{}", &[7, 8, 9]).unwrap();
        assert_eq!(stream[..8], [2, 0, 0, 0, 3, 0, 0, 0]);
        let mut input = stream.as_slice();
        assert_eq!(read(&mut input).unwrap(), Some(Frame { json: b"{}".to_vec(), pixels: vec![7, 8, 9] }));
        assert_eq!(read(&mut input).unwrap(), None);
    }

    #[test]
    fn a_length_over_the_limit_is_refused_before_anything_is_allocated() {
        assert_eq!(read(&mut [0xff; 8].as_slice()).unwrap_err().kind(), ErrorKind::InvalidData);
    }

    #[test]
    fn a_frame_that_is_cut_short_is_an_error() {
        assert!(read(&mut [5, 0, 0, 0, 0, 0, 0, 0, b'{'].as_slice()).is_err());
    }
}
