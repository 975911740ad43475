//! Telling the person who started the server where it is.

use crate::site::Site;
use qrcode::{QrCode, render::unicode::Dense1x2};
use std::io::{self, Write};
use std::net::IpAddr;

/// The addresses by which other devices can reach `port`, with the likeliest first.
pub(crate) fn on_the_lan(port: u16) -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<_> = interfaces
        .iter()
        .filter(|interface| interface.is_oper_up())
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
            _ => None,
        })
        .collect();
    // Home routers give out 192.168 or 10, while 172 is usually a bridge for containers.
    addresses.sort_by_key(|ip| (ip.octets()[0] != 192, ip.octets()[0] != 10, *ip));
    addresses.dedup();
    addresses.into_iter().map(|ip| format!("http://{ip}:{port}")).collect()
}

/// Prints the addresses, and opens a browser if a person is at the terminal.
pub(crate) fn announce(site: &Site, port: u16, may_open: bool) -> io::Result<()> {
    let local = format!("http://127.0.0.1:{port}");
    // This takes out the colours where they are not wanted, and turns them on in Windows' console.
    let mut out = anstream::stdout().lock();
    writeln!(out, "{local}")?;
    let is_terminal = out.is_terminal();
    match site.public_address() {
        // Links and cookies are made for the public address, so no other is offered.
        Some(address) if site.lan.is_some() => {
            writeln!(out, "People reach it at {address}\n{}", qr_code(&address))?;
        }
        Some(address) => writeln!(out, "People reach it at {address}")?,
        None => {
            for address in site.lan.iter().flatten() {
                let picture = qr_code(address);
                writeln!(out, "\nOn another device, open {address}\n{picture}")?;
            }
        }
    }
    if site.lan.as_ref().is_some_and(Vec::is_empty) {
        writeln!(out, "This computer is on no network, so no other device can reach it.")?;
    }
    if is_terminal {
        if site.lan.is_none() && site.public_url.is_none() {
            writeln!(out, "Only this computer can reach it. For friends' phones, add --lan.")?;
        }
        writeln!(out, "Ctrl-C stops the server. The tables are kept.")?;
        if may_open && site.public_url.is_none() {
            // With no browser to open, the printed address is enough.
            _ = open::that_detached(&local);
        }
    }
    out.flush()
}

fn qr_code(address: &str) -> String {
    let Ok(code) = QrCode::new(address) else { return String::new() };
    let picture = code.render::<Dense1x2>().build();
    // Black on white, as some cameras cannot read a code in a dark terminal's colours.
    tabletop_text::join(picture.lines().map(|line| format!("\x1b[30;107m{line}\x1b[0m")), "\n")
}
