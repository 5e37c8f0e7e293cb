// @ts-check
// The host's end of the chip's USB serial port.

import { USBCDC } from 'rp2040js';

/** @import { RP2040 } from 'rp2040js' */

const PACKET_BYTES = 64;
/** Erratum RP2040-E15: a longer packet from the chip can hang its USB controller. */
const MOST_SAFE_BYTES = 50;
/** In USB RAM, the control word of endpoint 0's OUT buffer. Each endpoint has 8 bytes. */
const OUT_BUFFER_CONTROL = 0x84;
/** Set in that word while the buffer waits for a packet. */
const AVAILABLE = 0x400;

/**
 * rp2040js enumerates the device, but packets to it are sent from here. Its own class forgets a
 * buffer offered before enumeration ends, and clears AVAILABLE before the packet has come.
 */
export class SerialPort {
  #chip;
  #isConnected = false;
  /** @type {number | undefined} */
  #readyEndpoint;
  #unsent = Buffer.alloc(0);
  #owesShortPacket = false;

  /**
   * @param {RP2040} chip
   * @param {(bytes: Buffer) => void} onTransfer Takes what the chip sends.
   */
  constructor(chip, onTransfer) {
    this.#chip = chip;
    const cdc = new USBCDC(chip.usbCtrl);
    cdc.onDeviceConnected = () => (this.#isConnected = true);

    // Each packet that passes is short, and so ends a transfer.
    cdc.onSerialData = (packet) => {
      if (packet.length > MOST_SAFE_BYTES) {
        throw new Error(`the chip sent a packet of ${packet.length} bytes: see erratum RP2040-E15`);
      }
      onTransfer(Buffer.from(packet));
    };

    chip.usbCtrl.onEndpointRead = (endpoint) => {
      if (endpoint === 0) return;
      this.#readyEndpoint = endpoint;
      this.#setAvailable(endpoint, true);
    };
  }

  /** Whether the chip is connected, and has been sent all that was written. */
  get isDrained() {
    return this.#isConnected && this.#unsent.length === 0 && !this.#owesShortPacket;
  }

  /** @param {Buffer} bytes */
  write(bytes) {
    this.#unsent = Buffer.concat([this.#unsent, bytes]);
  }

  /** Sends one packet if the chip has room. An empty one ends a transfer of full ones. */
  sendPacket() {
    const endpoint = this.#readyEndpoint;
    if (endpoint === undefined || !this.#isConnected || this.isDrained) return;
    const packet = this.#unsent.subarray(0, PACKET_BYTES);
    this.#unsent = this.#unsent.subarray(packet.length);
    this.#owesShortPacket = packet.length === PACKET_BYTES;
    this.#readyEndpoint = undefined;
    this.#setAvailable(endpoint, false);
    this.#chip.usbCtrl.endpointReadDone(endpoint, packet, 0);
  }

  /**
   * @param {number} endpoint
   * @param {boolean} isAvailable
   */
  #setAvailable(endpoint, isAvailable) {
    const ram = this.#chip.usbDPRAMView;
    const offset = OUT_BUFFER_CONTROL + 8 * endpoint;
    const others = ram.getUint32(offset, true) & ~AVAILABLE;
    ram.setUint32(offset, isAvailable ? others | AVAILABLE : others, true);
  }
}
