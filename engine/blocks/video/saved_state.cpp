#include "engine/blocks/video/saved_state.h"

#include "engine/base/errors.h"

namespace framemill::blocks {

void StateArchive::members(Value& value) {
    if (!m_saved) return m_written.push_back(value);
    if (m_position == m_saved->size()) throw StepError("it is cut off.");
    value = (*m_saved)[m_position++];
}

void StateArchive::leaf(double& number) {
    Value value = number;
    transfer(value);
    number = value.asNumber();
}

void StateArchive::leaf(int64_t& number) {
    Value value = number;
    transfer(value);
    number = value.asInteger();
}

void StateArchive::leaf(std::string& text) {
    Value value = text;
    transfer(value);
    text = value.asString();
}

void StateArchive::leaf(Detection& row) {
    Value value = row;
    transfer(value);
    row = value.asDetection();
}

}  // namespace framemill::blocks
