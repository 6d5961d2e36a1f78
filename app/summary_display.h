#pragma once

#include "engine/results/summary/summary.h"

namespace framemill::app {

/// The answer in a few lines: how many there are, what crossed each line, and how fast.
void printTotals(const results::objects::ObjectSet& set, const results::objects::Filter& filter,
                 const std::string& lead = "");
/// What its numbers count: "crossings", "entries", or the name of its unit.
std::string nameOfCounts(const results::objects::Table& table);
void printCountTable(const results::objects::Table& table);
/// How much is checked, and what follows from that.
void printTrust(const results::objects::ObjectSet& set, const results::objects::Filter& filter);

}  // namespace framemill::app
