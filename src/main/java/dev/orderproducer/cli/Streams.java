package dev.orderproducer.cli;

import dev.orderproducer.cluster.ClientLog;
import dev.orderproducer.format.Stdin;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The standard streams, which tests replace.
 *
 * @param log what System.err leads to
 */
public record Streams(Stdin in, OutputStream out, PrintStream err, ClientLog log) {}
