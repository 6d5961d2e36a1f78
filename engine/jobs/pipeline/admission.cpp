#include "engine/jobs/pipeline/admission.h"

#include "engine/base/errors.h"

namespace framemill::jobs {

Admission::Lease& Admission::Lease::operator=(Lease other) noexcept {
    std::swap(m_owner, other.m_owner);
    std::swap(m_amount, other.m_amount);
    return *this;
}

Admission::Lease::~Lease() {
    if (!m_owner) return;
    const std::scoped_lock lock(m_owner->m_mutex);
    m_owner->m_used.bytes -= m_amount.bytes;
    m_owner->m_used.items -= m_amount.items;
    m_owner->m_changed.notify_all();
}

Admission::Lease Admission::Lease::split(Amount part) {
    m_amount.bytes -= part.bytes;
    m_amount.items -= part.items;
    return {m_owner, part};
}

Admission::Lease Admission::acquire(Amount amount, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    const int64_t ticket = m_nextTicket++;
    m_changed.wait(lock, stop, [&] { return ticket == m_serving && (fits(amount) || m_used.items == 0); });
    if (stop.stop_requested()) throw Stopped();
    ++m_serving;
    m_changed.notify_all();
    return grant(amount);
}

std::optional<Admission::Lease> Admission::tryAcquire(Amount amount) {
    const std::scoped_lock lock(m_mutex);
    if (m_serving != m_nextTicket || !fits(amount)) return std::nullopt;
    return grant(amount);
}

bool Admission::fits(Amount amount) const {
    return m_used.bytes + amount.bytes <= m_limit.bytes && m_used.items + amount.items <= m_limit.items;
}

Admission::Lease Admission::grant(Amount amount) {
    m_used.bytes += amount.bytes;
    m_used.items += amount.items;
    return {this, amount};
}

}  // namespace framemill::jobs
