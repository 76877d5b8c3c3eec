/** What is wrong in the input, where it is, and what to do about it. */
@NullMarked
package dev.orderproducer.problem;

import org.jspecify.annotations.NullMarked;
