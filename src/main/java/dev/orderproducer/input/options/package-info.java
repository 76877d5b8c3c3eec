/** What the user said about how to read files. */
@NullMarked
package dev.orderproducer.input.options;

import org.jspecify.annotations.NullMarked;
