/** All that is printed or written for the user. */
@NullMarked
package dev.orderproducer.report;

import org.jspecify.annotations.NullMarked;
