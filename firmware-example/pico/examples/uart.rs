//! The request loop on the Pico's UART0, with TX on GP0 and RX on GP1, at up to 921,600 baud.

#![no_std]
#![no_main]

use embassy_executor::Spawner;
use embassy_rp::bind_interrupts;
use embassy_rp::peripherals::UART0;
use embassy_rp::uart::{BufferedInterruptHandler, BufferedUart, Config};
use embassy_time::Instant;
use sidestep_app::BAUD;
use sidestep_core::device::{self, Platform, UartPlatform};
use sidestep_core::{Bytes, Steps};
use static_cell::ConstStaticCell;

bind_interrupts!(struct Interrupts {
    UART0_IRQ => BufferedInterruptHandler<UART0>;
});

struct Pico {
    uart: BufferedUart,
}

impl UartPlatform for Pico {
    type Uart = BufferedUart;

    fn uart(&mut self) -> &mut BufferedUart {
        &mut self.uart
    }
}

impl Platform for Pico {
    const NAME: &'static str = "pico-uart";
    const RECEIVE_QUEUE: Bytes = Bytes(2048);
    const MAX_BAUD: u32 = 921_600;

    fn set_baud(&mut self, baud: Option<u32>) {
        // The driver's flush leaves bytes in the FIFO, and they must go at the old speed.
        while self.uart.busy() {}
        self.uart.set_baudrate(baud.unwrap_or(BAUD));
    }

    fn milliseconds(&mut self) -> Option<u32> {
        Some(Instant::now().as_millis() as u32)
    }
}

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    static UNSENT: ConstStaticCell<[u8; 256]> = ConstStaticCell::new([0; _]);
    static RECEIVED: ConstStaticCell<[u8; Pico::RECEIVE_QUEUE.0]> = ConstStaticCell::new([0; _]);

    let chip = embassy_rp::init(Default::default());
    let mut config = Config::default();
    config.baudrate = BAUD;
    let (tx, rx) = (chip.PIN_0, chip.PIN_1);
    let uart =
        BufferedUart::new(chip.UART0, tx, rx, Interrupts, UNSENT.take(), RECEIVED.take(), config);

    let workspace = sidestep_app::workspace!(Bytes(240 * 1024));
    device::serve_uart_async(&mut Pico { uart }, workspace, Steps(2048)).await;
}
