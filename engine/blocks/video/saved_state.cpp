#include "engine/blocks/video/saved_state.h"

#include "engine/base/errors.h"

namespace framemill::blocks {

void StateArchive::transfer(Value& value) {
    if (!m_saved) return m_written.push_back(value);
    if (m_position == m_saved->size()) throw StepError("it is cut off.");
    value = (*m_saved)[m_position++];
}

void StateArchive::transfer(double& number) {
    Value value = number;
    transfer(value);
    number = value.asNumber();
}

void StateArchive::transfer(int64_t& number) {
    Value value = number;
    transfer(value);
    number = value.asInteger();
}

void StateArchive::transfer(std::string& text) {
    Value value = text;
    transfer(value);
    text = value.asString();
}

void StateArchive::transfer(Detection& row) {
    Value value = row;
    transfer(value);
    row = value.asDetection();
}

size_t StateArchive::transferCount(size_t count) {
    transfer(count);
    if (m_saved && count > m_saved->size() - m_position) throw StepError("it is cut off.");
    return count;
}

}  // namespace framemill::blocks
