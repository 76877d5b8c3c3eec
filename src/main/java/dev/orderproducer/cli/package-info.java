/**
 * The commands, and the process's start and exit. {@link dev.orderproducer.cli.ProduceCommand} is
 * the top command.
 */
@NullMarked
package dev.orderproducer.cli;

import org.jspecify.annotations.NullMarked;
