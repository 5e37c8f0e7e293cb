//! Frames as `docs/link.md` gives them, with none of the core's code. The fuzz targets share it.

pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

/// The frame for a message of under 250 bytes.
pub(crate) fn frame(message: &[u8]) -> Vec<u8> {
    let content = [message, &crc32(message).to_le_bytes()].concat();
    let mut frame = vec![0];
    for run in content.split(|&byte| byte == 0) {
        frame.push(run.len() as u8 + 1);
        frame.extend(run);
    }
    frame.push(0);
    frame
}

/// The message in the bytes between two zeros, if they are an undamaged frame.
pub(crate) fn unframe(mut coded: &[u8]) -> Option<Vec<u8>> {
    let mut content = Vec::new();
    while let Some((&code, rest)) = coded.split_first() {
        let run;
        (run, coded) = rest.split_at_checked(usize::from(code) - 1)?;
        content.extend(run);
        content.extend((!coded.is_empty()).then_some(0));
    }
    let (message, crc) = content.split_last_chunk()?;
    (crc32(message).to_le_bytes() == *crc).then(|| message.to_vec())
}
