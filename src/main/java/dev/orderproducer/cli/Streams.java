package dev.orderproducer.cli;

import dev.orderproducer.input.text.Stdin;
import dev.orderproducer.settings.ClientLog;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The standard streams, which tests replace.
 *
 * @param log what System.err leads to
 */
public record Streams(Stdin in, OutputStream out, PrintStream err, ClientLog log) {}
