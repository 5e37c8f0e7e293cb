//! Sidestep on an STM32F405, over USART1: TX on PA9, RX on PA10, or with the feature `pb6-pb7` on
//! PB6 and PB7.

#![no_std]
#![no_main]

mod clock;
mod uart;

use cortex_m::peripheral::NVIC;
use sidestep_app::{Bytes, Chip};
use stm32f4xx_hal::pac::{self, Interrupt, TIM2, interrupt};
use stm32f4xx_hal::prelude::*;
use stm32f4xx_hal::rcc::{BusClock, Config, Enable, Rcc};

use crate::clock::Clock;

/// Enough for every problem at its full bounds.
const WORKSPACE: Bytes = Bytes(116 * 1024);

/// QEMU's timers count nanoseconds, whatever the clock tree says.
const EMULATED_TIMER_HZ: u32 = 1_000_000_000;

/// The alternate function that joins either pair of pins to USART1.
const AF_USART1: u8 = 7;

struct Stm32f405 {
    timer: TIM2,
    timer_hz: u32,
    started: u32,
    clock: Clock,
    uart_hz: u32,
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let device = pac::Peripherals::take().unwrap();
    // Silicon boots on the internal oscillator. QEMU models no clock tree, so its ready bit reads
    // 0, and waiting for the PLL would hang.
    let is_silicon = device.RCC.cr().read().hsirdy().bit_is_set();
    let mut rcc = device.RCC.constrain();
    if is_silicon {
        rcc = speed_up(rcc, &device.FLASH);
    }

    #[cfg(not(feature = "pb6-pb7"))]
    let (tx, rx) = {
        let pins = device.GPIOA.split(&mut rcc);
        (pins.pa9, pins.pa10)
    };
    #[cfg(feature = "pb6-pb7")]
    let (tx, rx) = {
        let pins = device.GPIOB.split(&mut rcc);
        (pins.pb6, pins.pb7)
    };
    let uart_hz = pac::USART1::clock(&rcc.clocks).raw();
    uart::start(device.USART1, uart_hz, &mut rcc);
    tx.into_alternate::<AF_USART1>();
    rx.internal_pull_up(true).into_alternate::<AF_USART1>();

    // From reset it counts through all 32 bits, undivided.
    TIM2::enable(&mut rcc);
    device.TIM2.cr1().write(|control| control.cen().set_bit());
    let timer_hz = if is_silicon { rcc.clocks.timclk1().raw() } else { EMULATED_TIMER_HZ };

    let clock = Clock::new(timer_hz);
    let chip = Stm32f405 { timer: device.TIM2, timer_hz, started: 0, clock, uart_hz };
    sidestep_app::run_by_features!(chip, sidestep_app::workspace!(WORKSPACE))
}

/// Runs the core at 168 MHz from the PLL. RM0090, section 3.5.1, asks that the flash's wait states be
/// read back before the clock's source changes, and the source after. The HAL reads neither.
fn speed_up(rcc: Rcc, flash: &pac::FLASH) -> Rcc {
    // Five, for a supply of 2.7 V or more. The HAL then writes the same.
    flash.acr().modify(|_, access| access.latency().ws5());
    while !flash.acr().read().latency().is_ws5() {}
    let rcc = rcc.freeze(Config::hsi().sysclk(168.MHz()));
    while !rcc.cfgr().read().sws().is_pll() {}
    rcc
}

#[interrupt]
fn USART1() {
    sidestep_app::on_receive::<Stm32f405>(|_| uart::receive());
}

impl Chip for Stm32f405 {
    const NAME: &'static str = "stm32f405";
    /// From 84 MHz, the divisor 91 is 0.16% fast.
    const MAX_BAUD: u32 = 921_600;

    fn send(&mut self, byte: u8) {
        uart::send(byte);
    }

    fn listen(enabled: bool) {
        if enabled {
            // SAFETY: no critical section here relies on masking a single interrupt.
            unsafe { NVIC::unmask(Interrupt::USART1) };
        } else {
            NVIC::mask(Interrupt::USART1);
        }
    }

    fn sleep() {
        cortex_m::asm::wfi();
    }

    fn stopwatch_hz(&self) -> u32 {
        self.timer_hz
    }

    fn restart_stopwatch(&mut self) {
        self.started = self.timer.cnt().read().bits();
    }

    fn read_stopwatch(&mut self) -> u32 {
        self.timer.cnt().read().bits().wrapping_sub(self.started)
    }

    fn set_baud(&mut self, baud: u32) {
        uart::set_baud(self.uart_hz, baud);
    }

    fn milliseconds(&mut self) -> Option<u32> {
        Some(self.clock.milliseconds(self.timer.cnt().read().bits()))
    }
}
