//! `sidestep ports`.

use serialport::SerialPortType;

use crate::failure::{Exit, Outcome};
use crate::output;
use crate::terminal::printable;

pub(super) fn run() -> Outcome {
    let mut ports = serialport::available_ports().map_err(|error| {
        Exit::Device.because(format_args!("cannot list the serial ports: {error}"))
    })?;
    if ports.is_empty() {
        output::aside("no serial ports found");
    }
    // A board is most likely on USB.
    ports.sort_by_key(|port| {
        (!matches!(port.port_type, SerialPortType::UsbPort(_)), port.port_name.clone())
    });
    ports.into_iter().try_for_each(|port| {
        let details = match port.port_type {
            SerialPortType::UsbPort(usb) => {
                let names: Vec<_> = [usb.manufacturer, usb.product].into_iter().flatten().collect();
                format!("  USB {:04x}:{:04x} {}", usb.vid, usb.pid, names.join(" "))
            }
            _ => String::new(),
        };
        output::line(printable(&(port.port_name + &details)))
    })
}
