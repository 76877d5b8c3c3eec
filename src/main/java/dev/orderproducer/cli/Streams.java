package dev.orderproducer.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** The standard streams, which tests replace. */
public record Streams(InputStream in, OutputStream out, PrintStream err) {}
