/**
 * The command line: picocli commands and their option groups, everything that is printed, exit
 * codes and signals. {@link dev.orderproducer.cli.ProduceCommand} is the top command.
 */
@NullMarked
package dev.orderproducer.cli;

import org.jspecify.annotations.NullMarked;
