//! A raw TCP connection to a board's UART, as ser2net, QEMU and Renode offer.

use std::io::{self, ErrorKind};
use std::net::{Ipv6Addr, Shutdown, SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::mpsc::channel;
use std::time::Duration;

use super::wire::{Pieces, WRITE_TIMEOUT, read_in_background};
use crate::failure::{Exit, Outcome};

const SPELLING: &str =
    "write socket://HOST:PORT, such as socket://localhost:4000 or socket://[::1]:4000";

/// Where a server listens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Address {
    host: String,
    port: u16,
}

impl Address {
    /// Reads a `--port`. `None` is the path of a serial port.
    pub(super) fn parse(text: &str) -> Outcome<Option<Self>> {
        let Some((scheme, rest)) = text.split_once("://") else { return Ok(None) };
        let refusal = |cause| Exit::BadInput.because(format_args!("{text}: {cause}"));
        if !scheme.eq_ignore_ascii_case("socket") {
            let hint = match scheme.eq_ignore_ascii_case("rfc2217") {
                true => {
                    "set the server to raw TCP at the board's speed, and give socket://HOST:PORT"
                }
                false => SPELLING,
            };
            return Err(refusal("the only kind of URL for a port is socket://").with_hint(hint));
        }
        Self::after_scheme(rest).map(Some).map_err(|cause| refusal(cause).with_hint(SPELLING))
    }

    fn after_scheme(text: &str) -> Result<Self, &'static str> {
        let text = text.strip_suffix('/').unwrap_or(text);
        if text.contains(['/', '?', '#', '@']) {
            return Err("a socket takes no path, options or user");
        }
        let (host, port) = text
            .rsplit_once(':')
            .filter(|(_, port)| !port.is_empty() && !port.ends_with(']'))
            .ok_or("the port number is missing")?;
        let host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(host) if is_ipv6(host) => host,
            Some(_) => return Err("what is in brackets is not an IPv6 address"),
            None if host.contains([':', '[', ']']) => {
                return Err("an IPv6 address goes in brackets");
            }
            None if host.is_empty() => return Err("the host is missing"),
            None => host,
        };
        let port = port.parse().ok().filter(|&port| port > 0);
        Ok(Self {
            host: host.into(),
            port: port.ok_or("the port must be a number from 1 to 65535")?,
        })
    }

    /// The system's look-up has no time limit, so it gets a thread that can be left behind.
    fn resolve(&self, limit: Duration) -> io::Result<Vec<SocketAddr>> {
        let (Self { host, port }, (sender, found)) = (self.clone(), channel());
        std::thread::spawn(move || sender.send((host, port).to_socket_addrs().map(Vec::from_iter)));
        found.recv_timeout(limit).map_err(|_| ErrorKind::TimedOut)?
    }
}

/// A link-local address is followed by `%` and its interface.
fn is_ipv6(host: &str) -> bool {
    host.split_once('%').map_or(host, |(address, _)| address).parse::<Ipv6Addr>().is_ok()
}

/// The sending side of a connection.
pub(super) struct Socket(pub(super) TcpStream);

impl Socket {
    /// Gives the socket, and what arrives on it. The look-up and the connecting each get `limit`.
    pub(super) fn open(address: &Address, limit: Duration) -> io::Result<(Self, Pieces)> {
        let stream = connect_to_any(&address.resolve(limit)?, limit)?;
        // Frames are short, and Nagle's algorithm would hold each until the last was acknowledged.
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        let pieces = read_in_background(stream.try_clone()?);
        Ok((Self(stream), pieces))
    }
}

impl Drop for Socket {
    /// The reader's handle would keep the connection, and most servers take one at a time.
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

/// Each address gets a share of the time, so that a dead one cannot hide the next.
fn connect_to_any(addresses: &[SocketAddr], limit: Duration) -> io::Result<TcpStream> {
    let mut failure = io::Error::other("the name has no address");
    for address in addresses {
        match connect(address, limit / addresses.len() as u32) {
            Ok(stream) => return Ok(stream),
            // `localhost` may also name an IPv6 address that this system cannot use.
            Err(_) if failure.kind() == ErrorKind::ConnectionRefused => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn connect(address: &SocketAddr, limit: Duration) -> io::Result<TcpStream> {
    let stream = TcpStream::connect_timeout(address, limit)?;
    // Tries at a free local port can end up connected to themselves, and keep the server from it.
    if stream.local_addr()? == *address {
        return Err(ErrorKind::ConnectionRefused.into());
    }
    Ok(stream)
}

/// Why a connection was not made, and what to do about it.
pub(super) fn explain(error: &io::Error) -> (String, &'static str) {
    match error.kind() {
        ErrorKind::ConnectionRefused => (
            "the connection was refused".into(),
            "is the server listening on that port? --wait TIME keeps trying while it starts",
        ),
        ErrorKind::TimedOut => (
            "the host does not respond".into(),
            "check the host's name, the network and any firewall; --wait TIME allows longer",
        ),
        _ => (error.to_string(), "check the host's name and the network"),
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn names_and_both_kinds_of_address_are_read_and_paths_are_left() {
        for (text, host) in [
            ("socket://lab-pi.local:4000", "lab-pi.local"),
            ("SOCKET://127.0.0.1:4000/", "127.0.0.1"),
            ("socket://[::1]:4000", "::1"),
            ("socket://[fe80::1%eth0]:4000", "fe80::1%eth0"),
        ] {
            let address = Address { host: host.into(), port: 4000 };
            assert_eq!(Address::parse(text).unwrap(), Some(address));
        }
        for path in ["COM3", r"\\.\COM10", "/dev/serial/by-path/pci-0000:00:14.0-usb-0:1:1.0"] {
            assert_eq!(Address::parse(path).unwrap(), None);
        }
    }

    #[test]
    fn each_fault_in_a_url_is_named() {
        for (text, cause) in [
            ("rfc2217://localhost:4000", "raw TCP"),
            ("tcp://localhost:4000", "only kind of URL"),
            ("socket://localhost", "number is missing"),
            ("socket://localhost:", "number is missing"),
            ("socket://[::1]", "number is missing"),
            ("socket://:4000", "host is missing"),
            ("socket://::1:4000", "in brackets"),
            ("socket://[localhost]:4000", "not an IPv6 address"),
            ("socket://localhost:0", "from 1 to 65535"),
            ("socket://localhost:65536", "from 1 to 65535"),
            ("socket://localhost:4000?logging=debug", "no path, options"),
        ] {
            let failure = Address::parse(text).unwrap_err();
            assert_eq!(failure.exit(), Exit::BadInput);
            assert!(format!("{failure:?}").contains(cause), "{failure:?}");
        }
    }

    #[test]
    fn a_socket_holds_no_frame_back_and_its_drop_frees_the_server() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let address =
            Address { host: "localhost".into(), port: server.local_addr().unwrap().port() };
        let (socket, _pieces) = Socket::open(&address, Duration::from_secs(60)).unwrap();
        assert!(socket.0.nodelay().unwrap());
        let (peer, _) = server.accept().unwrap();
        peer.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        drop(socket);
        assert_eq!(peer.peek(&mut [0]).unwrap(), 0);
    }
}
