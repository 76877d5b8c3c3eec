package dev.orderproducer.cli;

import dev.orderproducer.cluster.ClientLog;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The standard streams, which tests replace.
 *
 * @param log what System.err leads to
 */
public record Streams(InputStream in, OutputStream out, PrintStream err, ClientLog log) {}
