/** The groups of flags, and the checks that turn them into values. */
@NullMarked
package dev.orderproducer.cli.options;

import org.jspecify.annotations.NullMarked;
