//! A USB serial port (CDC-ACM), as two streams of bytes.

use embassy_futures::join::join;
use embassy_rp::peripherals::USB;
use embassy_rp::usb::InterruptHandler;
use embassy_rp::{Peri, bind_interrupts};
use embassy_sync::blocking_mutex::raw::ThreadModeRawMutex;
use embassy_sync::pipe::Pipe;
use embassy_usb::class::cdc_acm::{CdcAcmClass, CdcAcmError, Receiver, Sender, State};
use embassy_usb::{Builder, Config};
use embedded_io_async::{ErrorType, Read, Write};
use sidestep_core::Bytes;
use static_cell::StaticCell;

/// How much the host can send before the request loop reads any of it.
pub(crate) const RECEIVE_QUEUE: Bytes = Bytes(2048);

/// The pair that pid.codes keeps for private testing. A product needs its own.
const VENDOR_ID: u16 = 0x1209;
const PRODUCT_ID: u16 = 0x0001;

/// The largest bulk packet at full speed.
const PACKET: Bytes = Bytes(64);

/// The largest packet to send. A full one would wait at the host until a short one followed. And one
/// of over 50 bytes can hang the controller behind a VL805 hub, such as a Raspberry Pi 4's: see
/// erratum RP2040-E15 in the chip's datasheet.
const PACKET_SENT: Bytes = Bytes(50);

type Driver = embassy_rp::usb::Driver<'static, USB>;

bind_interrupts!(struct Interrupts {
    USBCTRL_IRQ => InterruptHandler<USB>;
});

static RECEIVED: Pipe<ThreadModeRawMutex, { RECEIVE_QUEUE.0 }> = Pipe::new();

/// What the USB stack borrows for as long as it runs.
struct Storage {
    configuration_descriptor: [u8; 128],
    capability_descriptor: [u8; 32],
    control_transfer: [u8; 64],
    class: State<'static>,
}

/// Gives a future that drives the port, and the port's input and output. Call it once.
pub(crate) fn serial_port(usb: Peri<'static, USB>) -> (impl Future, impl Read, impl Write) {
    static STORAGE: StaticCell<Storage> = StaticCell::new();
    let storage = STORAGE.init(Storage {
        configuration_descriptor: [0; _],
        capability_descriptor: [0; _],
        control_transfer: [0; _],
        class: State::new(),
    });

    let mut config = Config::new(VENDOR_ID, PRODUCT_ID);
    config.product = Some("Sidestep");
    let mut builder = Builder::new(
        Driver::new(usb, Interrupts),
        config,
        &mut storage.configuration_descriptor,
        &mut storage.capability_descriptor,
        &mut [],
        &mut storage.control_transfer,
    );
    let class = CdcAcmClass::new(&mut builder, &mut storage.class, PACKET.0 as u16);
    let (sender, receiver) = class.split();
    let mut device = builder.build();

    (async move { join(device.run(), receive(receiver)).await }, &RECEIVED, Output(sender))
}

/// Moves packets into the queue. So the request loop sees neither a disconnection nor an empty
/// packet, which it would take for the end of its input.
async fn receive(mut receiver: Receiver<'static, Driver>) {
    let mut packet = [0; PACKET.0];
    loop {
        receiver.wait_connection().await;
        if let Ok(length) = receiver.read_packet(&mut packet).await {
            RECEIVED.write_all(&packet[..length]).await;
        }
    }
}

struct Output(Sender<'static, Driver>);

impl ErrorType for Output {
    type Error = CdcAcmError;
}

impl Write for Output {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, CdcAcmError> {
        self.0.wait_connection().await;
        self.0.write(&bytes[..bytes.len().min(PACKET_SENT.0)]).await
    }

    /// The controller sends what it holds when the host next asks.
    async fn flush(&mut self) -> Result<(), CdcAcmError> {
        Ok(())
    }
}
